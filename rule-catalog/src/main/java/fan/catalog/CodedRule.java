package fan.catalog;

import fan.rewrite.file.Templates;
import fan.rewrite.rule.Boxes;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Replacement;
import fan.rewrite.rule.Rule;
import fan.rewrite.rule.Template;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A rule that a pattern cannot say. Its boxes show a typical case. */
abstract class CodedRule implements Rule {
  /** Every skeleton that makes a pass over an array. */
  static final List<String> PASSES =
      List.of(
          "map f a",
          "map# f a",
          "reduce f a",
          "fold f z a",
          "scanL f a",
          "scanR f a",
          "scanFrom f z a",
          "filter f a",
          "expand f a",
          "scatter a updates",
          "histogram f z k a",
          "sort a");

  private static final int WIDEST_TUPLE = 8;

  private final String name;
  private final String family;
  private final String purpose;
  private final Boxes boxes;
  private final List<Template> patterns;

  CodedRule(String name, String family, String purpose, Boxes boxes, List<String> patterns) {
    this.name = name;
    this.family = family;
    this.purpose = purpose;
    this.boxes = boxes;
    this.patterns = patterns.stream().map(Templates::of).toList();
  }

  static Boxes example(String from, String to, String... conditions) {
    return new Boxes(from, to, List.of(conditions), List.of());
  }

  /** Each projection of each of these patterns. */
  static List<String> projectionsOf(String... operands) {
    return IntStream.rangeClosed(1, WIDEST_TUPLE)
        .boxed()
        .flatMap(k -> List.of(operands).stream().map(each -> "proj%d (%s)".formatted(k, each)))
        .toList();
  }

  static Optional<Proposal> rewrite(Supplier<List<Replacement>> replacements) {
    return Optional.of(new Proposal.Rewrite(List.of(), replacements));
  }

  static Optional<Proposal> refuse(String reason) {
    return Optional.of(new Proposal.Refusal(reason));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String family() {
    return family;
  }

  @Override
  public String purpose() {
    return purpose;
  }

  @Override
  public Boxes boxes() {
    return boxes;
  }

  @Override
  public List<Template> patterns() {
    return patterns;
  }
}
