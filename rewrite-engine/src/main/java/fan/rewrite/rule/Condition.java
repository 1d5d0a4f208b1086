package fan.rewrite.rule;

import fan.language.laws.Claim;
import fan.language.laws.Laws;
import fan.language.laws.Verdict;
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

  /** Such as {@code associative (+)}. */
  public String law() {
    return text.get();
  }

  public Verdict verdict() {
    return verdict.get();
  }

  public Claim claim() {
    return claim;
  }

  public Scope scope() {
    return scope;
  }
}
