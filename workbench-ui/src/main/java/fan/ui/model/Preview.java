package fan.ui.model;

import fan.cost.Gain;
import fan.cost.machine.Machine;
import fan.language.laws.Verdict;
import fan.language.print.Printer;
import fan.language.tree.Program;
import fan.rewrite.Match;
import fan.rewrite.rule.Boxes;
import fan.ui.diff.DiffLine;
import java.util.List;
import java.util.Optional;

/**
 * All that there is to know of an offer before it is applied.
 *
 * @param costs empty for a match that gives no program
 */
public record Preview(
    Offer offer, Boxes boxes, List<Law> laws, Optional<Costs> costs, List<DiffLine> diff) {

  /** A side condition. */
  public record Law(String text, Verdict verdict) {}

  /** The two costs, each as a number and as a formula. */
  public record Costs(
      String before, String beforeFormula, String after, String afterFormula, String improvesIf) {}

  static Preview of(Offer offer, Engine engine) {
    Match match = offer.match();
    List<Law> laws =
        match.conditions().stream().map(each -> new Law(each.law(), each.verdict())).toList();
    if (offer.isRefused()) {
      return new Preview(offer, match.boxes(), laws, Optional.empty(), List.of());
    }
    Program result = offer.result();
    Gain gain = engine.gain(offer.program(), result, offer.setup());
    Machine machine = engine.machine(offer.setup());
    Costs costs =
        new Costs(
            machine.format(offer.before()),
            gain.before().formula().toString(),
            machine.format(offer.after()),
            gain.after().formula().toString(),
            gain.improvesIf());
    // Both sides are printed, so that only the rule's own changes show.
    List<DiffLine> diff =
        DiffLine.between(Printer.print(offer.program()), offer.resultText().get(), 0).stream()
            .filter(DiffLine::isChange)
            .toList();
    return new Preview(offer, match.boxes(), laws, Optional.of(costs), diff);
  }
}
