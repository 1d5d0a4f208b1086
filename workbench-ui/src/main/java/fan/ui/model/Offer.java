package fan.ui.model;

import fan.core.Suggestion;
import fan.core.workspace.Setup;
import fan.language.print.Printer;
import fan.language.tree.Program;
import fan.rewrite.Match;
import fan.rewrite.rule.Lazy;
import java.util.Comparator;
import javafx.scene.control.IndexRange;
import org.jspecify.annotations.Nullable;

/**
 * A suggestion with all that its row shows worked out, so that the FX thread asks no prover.
 *
 * @param program what was matched, and {@code setup} what it was costed for
 * @param reason why it may not apply, or empty
 * @param place null if the match is in another file
 */
public record Offer(
    Match match,
    Program program,
    Program result,
    Setup setup,
    String title,
    Status status,
    String reason,
    @Nullable IndexRange place,
    double before,
    double after,
    Lazy<String> resultText) {

  static final Comparator<Offer> RANKING =
      Comparator.comparing((Offer offer) -> offer.status == Status.REFUSED)
          .thenComparingDouble(offer -> offer.status == Status.REFUSED ? 0 : offer.after);

  /** Whether it may be applied, and on what grounds. */
  public enum Status {
    PROVED,
    ASSUMED,
    UNKNOWN,
    REFUSED
  }

  static Offer of(Suggestion suggestion, Reading reading, Program program, Setup setup) {
    Match match = suggestion.match();
    Status status =
        switch (match.status()) {
          case "proved" -> Status.PROVED;
          case "assumed" -> Status.ASSUMED;
          case "unknown" -> Status.UNKNOWN;
          default -> Status.REFUSED;
        };
    return new Offer(
        match,
        program,
        suggestion.result(),
        setup,
        match.rule().title()
            + " at "
            + match.at()
            + (match.ordinal() == 1 ? "" : " #" + match.ordinal()),
        status,
        match.obstacle().orElse(""),
        reading.placeOf(match.span()),
        suggestion.before(),
        suggestion.after(),
        new Lazy<>(() -> Printer.print(suggestion.result())));
  }

  public boolean isRefused() {
    return status == Status.REFUSED;
  }
}
