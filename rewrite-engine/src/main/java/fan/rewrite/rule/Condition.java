package fan.rewrite.rule;

import fan.language.laws.Claim;
import fan.language.laws.Laws;
import fan.language.laws.Verdict;
import fan.language.print.Printer;
import fan.language.tree.Expr;
import fan.language.tree.Scope;
import java.util.function.Supplier;

/** A side condition of one match. It is decided when its verdict is first asked for. */
public final class Condition {
  private final Claim claim;
  private final Scope scope;
  private final Lazy<Verdict> verdict;
  private final Lazy<String> text;

  /** The scope holds the program's definitions and any new ones that the operators call. */
  public Condition(Claim claim, Scope scope, Laws laws, Supplier<String> text) {
    this.claim = claim;
    this.scope = scope;
    this.verdict = new Lazy<>(() -> laws.decide(claim, scope));
    this.text = new Lazy<>(text);
  }

  /** A condition that is worded with its operators as they are printed. */
  public Condition(Claim claim, Scope scope, Laws laws) {
    this(claim, scope, laws, () -> describe(claim));
  }

  private static String describe(Claim claim) {
    StringBuilder text = new StringBuilder(claim.law().spelling());
    for (Expr operator : claim.operators()) {
      text.append(' ').append(Printer.argument(operator));
    }
    return text.toString();
  }

  /** Such as {@code associative (+)}. */
  public String law() {
    return text.get();
  }

  public Verdict verdict() {
    return verdict.get();
  }

  /** The law with its verdict, and the counterexample or what the user can do. */
  public String explanation() {
    return switch (verdict()) {
      case Verdict.Refuted(String example) -> "`" + law() + "` is false: " + example;
      case Verdict.Unknown(String reason) ->
          "`%s` is unknown (%s); if it is true, say so with `assume`".formatted(law(), reason);
      case Verdict.Proved _, Verdict.Assumed _ -> "`" + law() + "` is " + verdict().word();
    };
  }

  public Claim claim() {
    return claim;
  }

  public Scope scope() {
    return scope;
  }
}
