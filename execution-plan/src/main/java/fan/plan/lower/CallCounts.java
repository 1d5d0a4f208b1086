package fan.plan.lower;

import fan.plan.Counted;
import fan.plan.Procedure;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Constant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells a run that counts of a call: where it comes from, and how long its array is. */
final class CallCounts {
  private CallCounts() {}

  /** The call stands in the procedure {@code from}, or in the main block if that is null. */
  static void tell(Lowering at, @Nullable Procedure from, Procedure callee, List<Value> arguments) {
    Atom length = lengthOfChangingArray(at, callee, arguments);
    at.count(callee.source().span(), Counted.CALL, length);
    if (callee.equals(from)) {
      at.count(callee.source().span(), Counted.OWN_CALL, length);
    }
    List<Procedure> cycle =
        reachedFrom(callee).stream().filter(each -> reachedFrom(each).contains(callee)).toList();
    if (from == null || !cycle.contains(from)) {
      cycle.forEach(each -> at.count(each.source().span(), Counted.ENTRY, length));
    }
  }

  private static Atom lengthOfChangingArray(Lowering at, Procedure callee, List<Value> arguments) {
    List<List<Value>> passed = new ArrayList<>();
    callee
        .body()
        .forEachStep(step -> {
          if (step instanceof Step.Call call && call.procedure().equals(callee)) {
            passed.add(call.arguments());
          }
        });
    for (int i = 0; i < arguments.size(); i++) {
      int position = i;
      Value parameter = callee.body().parameters().get(i);
      if (parameter.isArray()
          && (passed.isEmpty()
              || passed.stream().anyMatch(each -> !each.get(position).equals(parameter)))) {
        return at.sizesOf(arguments.get(i)).getFirst();
      }
    }
    return Constant.whole(0);
  }

  /** Through one call or more. */
  private static Set<Procedure> reachedFrom(Procedure start) {
    Set<Procedure> reached = new LinkedHashSet<>();
    addCallees(start, reached);
    return reached;
  }

  private static void addCallees(Procedure caller, Set<Procedure> reached) {
    caller
        .body()
        .forEachStep(step -> {
          Procedure callee = Steps.procedure(step);
          if (callee != null && reached.add(callee)) {
            addCallees(callee, reached);
          }
        });
  }
}
