package fan.cost;

import fan.cost.formula.Quantity;
import fan.language.source.Span;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a program's conditions go, which a model guesses unless a run has counted it. There are too
 * many for a formula, so each is a plain number there. It is named for its line and column, as
 * {@code held_12_7} is.
 */
public final class Shares {
  /** What one is a share of. */
  enum Kind {
    /** Of the tests of a condition, those where it held. */
    HELD,
    /** Likewise, those that a processor would guess wrong. */
    MISSED,
    /** Of the calls that a recursion's bound allows, those that were made. */
    REACHED;

    private final String prefix = name().toLowerCase(Locale.ROOT) + "_";
  }

  /** One that the model asked for. {@code bound} is that of a recursion, and otherwise 1. */
  record Asked(Kind kind, Span place, double bound) {}

  private final Map<String, Double> given;
  private final Map<String, Asked> asked = new HashMap<>();
  private boolean guessed;

  Shares(Map<String, Double> given) {
    this.given = given;
  }

  public static boolean isNameOfOne(String name) {
    return Arrays.stream(Kind.values()).anyMatch(kind -> name.matches(kind.prefix + "\\d+_\\d+"));
  }

  /** Null if it must be guessed. */
  @Nullable Quantity of(Kind kind, Span place) {
    return of(new Asked(kind, place, 1));
  }

  @Nullable Quantity of(Asked share) {
    Double known = given.get(note(share));
    guessed |= known == null;
    return known == null ? null : Quantity.of(known);
  }

  /** For a condition that costs the same however it goes, but may not once it is rewritten. */
  void mention(Span condition) {
    note(new Asked(Kind.HELD, condition, 1));
    note(new Asked(Kind.MISSED, condition, 1));
  }

  private String note(Asked share) {
    String name = share.kind().prefix + share.place().line() + "_" + share.place().column();
    asked.put(name, share);
    return name;
  }

  boolean areAnyGuessed() {
    return guessed;
  }

  boolean isGiven(String name) {
    return given.containsKey(name);
  }

  Map<String, Asked> asked() {
    return asked;
  }
}
