package fan.core;

import fan.language.source.Diagnostic;
import fan.rewrite.file.PatternRule;
import fan.rewrite.rule.Direction;
import fan.rewrite.rule.ForwardingRule;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Site;
import fan.rewrite.verify.Verification;
import java.util.Optional;

/**
 * A user's rule that did not pass its test. It still matches, but only to say why it is refused.
 */
record BarredRule(PatternRule rule, Verification verification) implements ForwardingRule {
  @Override
  public Direction direction() {
    return rule.direction();
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    return Optional.of(new Proposal.Refusal(reason()));
  }

  Diagnostic diagnostic() {
    return Diagnostic.error(rule.from().span(), "`" + title() + "` never applies: " + reason());
  }

  private String reason() {
    String outcome =
        verification instanceof Verification.Failed ? "is wrong: " : "could not be tested: ";
    return "the rule " + outcome + verification.detail();
  }
}
