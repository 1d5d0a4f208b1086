package fan.plan.kernel;

import fan.language.data.Fault;
import fan.language.source.FanException;
import fan.language.source.Span;
import java.util.Arrays;
import java.util.function.Function;

/** A place where a run can fail, and how the numbers found there become the user's error. */
public record Site(Span span, Function<long[], FanException> error) {
  /** The numbers are the fault's details, one each. */
  public static Site of(Fault fault, Span span) {
    return new Site(span, numbers -> fault.at(span, Arrays.stream(numbers).boxed().toArray()));
  }
}
