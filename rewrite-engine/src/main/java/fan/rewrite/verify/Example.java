package fan.rewrite.verify;

import static fan.language.tree.Type.Scalar.BOOL;
import static fan.language.tree.Type.Scalar.INT;
import static fan.language.tree.Type.Scalar.REAL;
import static fan.language.tree.Type.Scalar.WORD;

import fan.language.check.PatternTypes;
import fan.language.parse.Highlighter;
import fan.language.parse.Parser;
import fan.language.source.Diagnostics;
import fan.language.source.Source;
import fan.language.syntax.Declaration;
import fan.language.syntax.Term;
import fan.language.tree.Type;
import fan.rewrite.file.PatternRule;
import fan.rewrite.rule.Rule;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** A term that a rule applies to, from which instances of many types are made. */
final class Example {
  private static final Type PAIR = new Type.Tuple(List.of(INT, INT));
  private static final List<Type> TYPES =
      List.of(
          INT,
          INT,
          INT,
          INT,
          INT,
          REAL,
          REAL,
          WORD,
          BOOL,
          PAIR,
          PAIR,
          PAIR,
          new Type.Array(1, INT));

  private final String text;
  private final List<String> helperTexts;
  private final Term term;
  private final List<Declaration> helpers;
  private final List<String> variables;

  Example(String text, Rule rule) {
    this.text = text;
    this.helperTexts = rule instanceof PatternRule ? rule.boxes().where() : List.of();
    Diagnostics diagnostics = new Diagnostics();
    this.term = Parser.parseTerm(new Source("pattern", text).whole(), diagnostics);
    Source where = new Source("where", String.join("\n", helperTexts));
    this.helpers = Parser.parseDefinitions(where.whole(), diagnostics);
    diagnostics.throwIfErrors();
    this.variables = rule instanceof PatternRule written ? written.variables() : namesIn(text);
  }

  /** A name that the term binds itself makes an input that nothing reads, which does no harm. */
  private static List<String> namesIn(String text) {
    return Highlighter.tokens(text).stream()
        .filter(token -> token.kind() == Highlighter.Kind.NAME)
        .map(token -> text.substring(token.start(), token.end()))
        .filter(name -> !name.equals("_"))
        .distinct()
        .toList();
  }

  /** A plain instance keeps to Ints and one dimension where it can. */
  Optional<Instance> instance(boolean plain, Random random) {
    return PatternTypes.of(
            term, helpers, variables, () -> plain ? INT : TYPES.get(random.nextInt(TYPES.size())))
        .flatMap(types -> Instance.of(text, helperTexts, types, random));
  }
}
