package fan.plan;

import fan.language.laws.Laws;
import fan.language.laws.Verdict;
import fan.language.tree.Program;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns a checked program into a plan. */
public final class Planner {
  private static final Laws NO_LAWS = (_, _) -> new Verdict.Unknown("the written order is kept");

  private Planner() {}

  /**
   * The plan that is costed and run. It regroups, fuses and computes some definitions ahead of
   * need, so when it fails, only {@link #inWrittenOrder} can say whether and how the program does.
   */
  public static Plan plan(Program program, Laws laws) {
    Evaluator evaluator = new Evaluator(program, laws, true);
    Plan plan = withProcedures(evaluator.main());
    return inPlace(
        Fusion.apply(plan, evaluator.skeletons.delayed, evaluator.skeletons.maybeRagged),
        evaluator);
  }

  /** The plan that does exactly what the reference interpreter does, errors included. */
  public static Plan inWrittenOrder(Program program) {
    Evaluator evaluator = new Evaluator(program, NO_LAWS, false);
    return inPlace(withProcedures(evaluator.main()), evaluator);
  }

  private static Plan inPlace(Plan plan, Evaluator evaluator) {
    return evaluator.skeletons.scatters ? InPlace.apply(plan) : plan;
  }

  /** The plan of a block, with all the procedures that it reaches. */
  public static Plan withProcedures(Block main) {
    List<Procedure> reached = new ArrayList<>();
    Set<Procedure> seen = new HashSet<>();
    for (int next = -1; next < reached.size(); next++) {
      (next < 0 ? main : reached.get(next).body())
          .forEachStep(step -> {
            Procedure procedure = Steps.procedure(step);
            if (procedure != null && seen.add(procedure)) {
              reached.add(procedure);
            }
          });
    }
    return new Plan(main, reached);
  }
}
