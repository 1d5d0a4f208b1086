package fan.language.laws;

import fan.language.tree.Scope;

/** Decides claims about operators. It is safe to share between threads, and its verdicts repeat. */
@FunctionalInterface
public interface Laws {
  Verdict decide(Claim claim, Scope scope);
}
