package fan.rewrite.file;

import fan.language.print.Formatter;
import fan.language.source.FanException;
import fan.language.source.Spelling;
import fan.language.syntax.Term;
import fan.language.tree.Law;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One side condition as a rule states it: a {@link Law} or a {@link Property} of some terms. */
public record Requirement(String word, List<Term> operands, String text) {

  static Requirement of(Term term) {
    if (!(term instanceof Term.Apply(Term.Name word, List<Term> operands, _))) {
      throw new FanException(
          term.span(), "a condition is a word and its operands, as in `associative op`");
    }
    Requirement requirement = new Requirement(word.text(), operands, Formatter.format(term));
    int wanted =
        requirement
            .law()
            .map(Law::operators)
            .or(() -> requirement.property().map(Property::operands))
            .orElseThrow(() -> unknown(word));
    if (operands.size() != wanted) {
      throw new FanException(
          term.span(),
          "`%s` takes %s".formatted(word.text(), wanted == 1 ? "one operand" : "two operands"));
    }
    return requirement;
  }

  private static FanException unknown(Term.Name word) {
    List<String> known =
        Stream.concat(
                Arrays.stream(Law.values()).map(Law::spelling),
                Arrays.stream(Property.values()).map(Property::spelling))
            .toList();
    String hint = Spelling.hint(word.text(), known);
    return new FanException(
        word.span(),
        "there is no condition `%s`%s"
            .formatted(word.text(), hint.isEmpty() ? "; use " + String.join(", ", known) : hint));
  }

  public Optional<Law> law() {
    return Law.spelt(word);
  }

  public Optional<Property> property() {
    return Property.spelt(word);
  }
}
