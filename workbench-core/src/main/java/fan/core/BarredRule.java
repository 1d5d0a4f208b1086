package fan.core;

import fan.language.source.Diagnostic;
import fan.rewrite.file.PatternRule;
import fan.rewrite.rule.Boxes;
import fan.rewrite.rule.Direction;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Rule;
import fan.rewrite.rule.Site;
import fan.rewrite.rule.Template;
import fan.rewrite.verify.Verification;
import java.util.List;
import java.util.Optional;

/**
 * A user's rule that did not pass its test. It still matches, but only to say why it is refused.
 */
record BarredRule(PatternRule rule, Verification verification) implements Rule {
  @Override
  public String name() {
    return rule.name();
  }

  @Override
  public String family() {
    return rule.family();
  }

  @Override
  public String purpose() {
    return rule.purpose();
  }

  @Override
  public Direction direction() {
    return rule.direction();
  }

  @Override
  public Boxes boxes() {
    return rule.boxes();
  }

  @Override
  public List<Template> patterns() {
    return rule.patterns();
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
