package fan.rewrite;

import fan.language.laws.Verdict;
import fan.language.source.Span;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import fan.rewrite.apply.Assumer;
import fan.rewrite.apply.Edit;
import fan.rewrite.match.Matcher;
import fan.rewrite.rule.Boxes;
import fan.rewrite.rule.Condition;
import fan.rewrite.rule.Lazy;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Rule;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import java.util.List;
import java.util.Optional;

/**
 * One occurrence of a rule's pattern in a program. Its conditions are decided, and its result is
 * built, only when they are asked for.
 */
public final class Match {
  private static final List<String> WORST_FIRST = List.of("refuted", "unknown", "assumed");

  private final Layout layout;
  private final Matcher.Found found;
  private final Proposal proposal;
  private final int ordinal;
  private final Lazy<Edit> edit = new Lazy<>(this::makeEdit);
  private final Lazy<Program> result = new Lazy<>(() -> edit.get().result());

  Match(Layout layout, Matcher.Found found, Proposal proposal, int ordinal) {
    this.layout = layout;
    this.found = found;
    this.proposal = proposal;
    this.ordinal = ordinal;
  }

  public Rule rule() {
    return found.rule();
  }

  /** The root of the matched term. */
  public Expr node() {
    return found.node();
  }

  public Span span() {
    return node().span();
  }

  /** The name of the equation or definition that it is in. */
  public String at() {
    return place().unitNames().getFirst();
  }

  /** Which of its rule's matches under that name it is, from 1. */
  public int ordinal() {
    return ordinal;
  }

  public List<Condition> conditions() {
    return proposal instanceof Proposal.Rewrite rewrite ? rewrite.conditions() : List.of();
  }

  /** Why the rule cannot apply here whatever the operators' laws. There is then no result. */
  public Optional<String> refusal() {
    return proposal instanceof Proposal.Refusal(String reason)
        ? Optional.of(reason)
        : Optional.empty();
  }

  /** {@code refused}, or else the word for the worst verdict among the conditions. */
  public String status() {
    List<String> words = conditions().stream().map(each -> each.verdict().word()).toList();
    return refusal().isPresent()
        ? "refused"
        : WORST_FIRST.stream().filter(words::contains).findFirst().orElse("proved");
  }

  public boolean applies() {
    return refusal().isEmpty() && conditions().stream().allMatch(each -> each.verdict().holds());
  }

  /** What keeps the rule from applying here, in a line. */
  public Optional<String> obstacle() {
    return refusal()
        .or(() -> failed(Verdict.Refuted.class))
        .or(() -> failed(Verdict.Unknown.class));
  }

  private Optional<String> failed(Class<? extends Verdict> kind) {
    return conditions().stream()
        .filter(condition -> kind.isInstance(condition.verdict()))
        .findFirst()
        .map(Condition::explanation);
  }

  /** The rewritten program. Unless the match {@link #applies}, it is only a preview. */
  public Program result() {
    return result.get();
  }

  /** The step that a script would take; like the result, only a preview unless it applies. */
  public Step step() {
    return new Step(rule(), at(), ordinal, result());
  }

  /** The program that was matched, with an {@code assume} for each condition that is unknown. */
  public Program assuming() {
    List<Condition> unknown =
        conditions().stream().filter(each -> each.verdict() instanceof Verdict.Unknown).toList();
    return Assumer.assume(unknown, layout, place());
  }

  /** The rule's boxes with this match filled in; a refused match has only its left side. */
  public Boxes boxes() {
    List<String> laws = conditions().stream().map(Condition::law).toList();
    return refusal().isPresent()
        ? FilledBoxes.refused(found, layout)
        : FilledBoxes.of(found, layout, edit.get().patches(), laws);
  }

  private Place place() {
    return layout.placeOf(node());
  }

  private Edit makeEdit() {
    if (proposal instanceof Proposal.Rewrite rewrite) {
      return new Edit(layout, rewrite.replacements().get());
    }
    throw new IllegalStateException("a refused match has no result");
  }
}
