package fan.plan;

import fan.language.laws.Verdict;
import fan.language.source.Diagnostic;
import fan.language.source.Diagnostics;
import fan.language.tree.Expr;
import java.util.List;

/** Tells the user which skeletons run in order, and why. */
public final class InOrderNotes {
  private InOrderNotes() {}

  /** One note for each skeleton whose operator is not known to be associative. */
  public static List<Diagnostic> of(Plan plan) {
    Diagnostics notes = new Diagnostics();
    plan.forEachStep(step -> {
      if (step instanceof Pass pass) {
        for (Stage stage : pass.stages()) {
          if (stage instanceof Stage.Scan scan) {
            note(scan.origin(), scan.operator(), notes);
          }
        }
        if (pass.sink() instanceof Sink.Reduce || pass.sink() instanceof Sink.Histogram) {
          note(pass.origin(), pass.operators().getLast(), notes);
        }
      }
    });
    return notes.all();
  }

  private static void note(Origin origin, Operator operator, Diagnostics notes) {
    String name =
        operator.source() instanceof Expr.Variable use && !use.binder().isGenerated()
            ? "`" + use.binder().name() + "`"
            : "its operator";
    String reason =
        switch (operator.associativity()) {
          case Verdict.Refuted(String example) -> name + " is not associative: " + example;
          case Verdict.Unknown(String why) -> name + " is not known to be associative: " + why;
          case Verdict.Proved _, Verdict.Assumed _ -> null;
        };
    if (reason != null) {
      String skeleton = ((Expr.Call) origin.expr()).skeleton().spelling();
      notes.add(
          Diagnostic.note(origin.span(), "this `" + skeleton + "` runs in order, as " + reason));
    }
  }
}
