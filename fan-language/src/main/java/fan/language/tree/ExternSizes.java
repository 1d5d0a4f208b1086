package fan.language.tree;

import fan.language.data.Fault;
import fan.language.size.Size;
import fan.language.source.FanException;
import fan.language.source.Span;
import java.util.List;

/**
 * What the type of an extern that is bound to a Java method says about the lengths of its arrays.
 *
 * @param lengths a name for the length of each of the method's parameters, and then of its result
 */
public record ExternSizes(List<Binder> lengths, List<Demand> demands) {
  public static final ExternSizes NONE = new ExternSizes(List.of(), List.of());

  /**
   * The length that one array must have.
   *
   * @param position among the {@code lengths}
   * @param expected in terms of those
   * @param declared as the type has it
   */
  public record Demand(int position, boolean ofResult, Size expected, Size declared) {
    public FanException broken(Span call, String extern, long actual, long wanted) {
      return Fault.EXTERN_SIZE.at(
          call,
          ofResult ? "the result" : "argument " + (position + 1),
          extern,
          actual,
          declared + (declared.constant().isPresent() ? "" : " = " + wanted));
    }
  }

  /** Those that are checked before the call, or those after it. */
  public List<Demand> demands(boolean ofResult) {
    return demands.stream().filter(demand -> demand.ofResult() == ofResult).toList();
  }
}
