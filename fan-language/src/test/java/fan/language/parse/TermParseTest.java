package fan.language.parse;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import fan.language.print.Formatter;
import fan.language.source.Diagnostics;
import fan.language.source.Source;
import fan.language.source.Span;
import fan.language.syntax.Term;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Expressions group as the table of precedences says, and are laid out so that they still do. */
class TermParseTest {
  private static Term parse(Span region) {
    Diagnostics diagnostics = new Diagnostics();
    Term term = Parser.parseTerm(region, diagnostics);
    diagnostics.throwIfErrors();
    return term;
  }

  private static Term parse(String text) {
    return parse(new Source("term", text).whole());
  }

  /** Every node in brackets, with what it is first. */
  private static String shape(Term term) {
    return switch (term) {
      case Term.Name e -> e.text();
      case Term.Whole e -> e.value().toString();
      case Term.Decimal e -> Double.toString(e.value());
      case Term.Truth e -> Boolean.toString(e.value());
      case Term.Tuple e -> node("tuple", e.components());
      case Term.Elements e -> node("array", e.elements());
      case Term.Index e -> node("at", List.of(e.array(), e.index()));
      case Term.Apply e -> node(shape(e.function()), e.arguments());
      case Term.Infix e -> node(e.operator().text(), List.of(e.left(), e.right()));
      case Term.Negate e -> node("neg", List.of(e.operand()));
      case Term.Section e ->
          node((e.operandOnLeft() ? "left" : "right") + e.operator().text(), List.of(e.operand()));
      case Term.Lambda e -> node("fn" + e.parameters().size(), List.of(e.body()));
      case Term.Let e -> node("let", List.of(e.equation().value(), e.body()));
      case Term.If e -> node("if", List.of(e.condition(), e.whenTrue(), e.whenFalse()));
      case Term.Invalid _ -> "invalid";
    };
  }

  private static String node(String head, List<Term> parts) {
    return Stream.concat(Stream.of(head), parts.stream().map(TermParseTest::shape))
        .collect(joining(" ", "(", ")"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          a - b - c                    | (- (- a b) c)
          a - (b - c)                  | (- a (- b c))
          a + b * c div d              | (+ a (div (* b c) d))
          a ++ b + c ++ d              | (++ (+ (++ a b) c) d)
          a ^ b ^ c                    | (^ a (^ b c))
          (a ^ b) ^ c                  | (^ (^ a b) c)
          -a ^ 2                       | (neg (^ a 2))
          (-a) ^ 2                     | (^ (neg a) 2)
          -7 div 2                     | (div (neg 7) 2)
          a * -b + c                   | (+ (* a (neg b)) c)
          a - -b                       | (- a (neg b))
          - -a                         | (neg (neg a))
          2 ^ -1 * 3                   | (* (^ 2 (neg 1)) 3)
          f -x                         | (- f x)
          f (-x)                       | (f (neg x))
          f x . g y ∘ h                | (. (f x) (. (g y) h))
          f.g                          | (. f g)
          a + b `f` c `g` d < e        | (< (g (f (+ a b) c) d) e)
          a + b `div` 2                | (+ a (div b 2))
          a = b and c ≠ d or e /= f    | (or (and (== a b) (!= c d)) (!= e f))
          (a or b) and not c           | (and (or a b) (not c))
          (a ≤ b) == (c ≥ d)           | (== (<= a b) (>= c d))
          f a[i] [j]                   | (f (at a i) (array j))
          (f a)[i, j][0]               | (at (at (f a) (tuple i j)) 0)
          map# f' x₁ π 𝛼 []            | (map# f' x₁ π 𝛼 (array))
          (0xFF, 1e-3, 1.5E2, True)    | (tuple 255 0.001 150.0 true)
          (- 2)                        | (neg 2)
          (2 -)                        | (left- 2)
          f (-) (or) (≠) (.)           | (f - or != .)
          (div 2)                      | (rightdiv 2)
          (== a + 1)                   | (right== (+ a 1))
          (* (a + 1))                  | (right* (+ a 1))
          (a * b +)                    | (left+ (* a b))
          (`f` 2) . (2 `f`)            | (. (rightf 2) (leftf 2))
          λx.x.f                       | (fn1 (. x f))
          \\(a, _) b -> a + b          | (fn2 (+ a b))
          map \\x -> x + 1             | (map (fn1 (+ x 1)))
          1 + if a then b else c + 2   | (+ 1 (if a b (+ c 2)))
          (if a then b else c) + 2     | (+ (if a b c) 2)
          let f x = x = 1 in f 2       | (let (== x 1) (f 2))
          let a = 1; b = 2 in a        | (let 1 (let 2 a))
          let a = let b = 1 in b in a  | (let (let 1 b) a)
          """)
  void groups(String text, String expected) {
    Term term = parse(text);
    assertThat(shape(term)).isEqualTo(expected);
    assertThat(shape(parse(Formatter.format(term)))).isEqualTo(expected);
  }

  @Test
  void aFragmentHasItsTruePlace() {
    Source rules = new Source("my.rules", "rule R \"𝛼\"\n  from f (𝛼 + y)\n  to y");
    int start = rules.text().indexOf("f (");
    Term term = parse(new Span(rules, start, rules.text().indexOf("\n  to")));
    assertThat(term.span().text()).isEqualTo("f (𝛼 + y)");
    Term.Infix sum = (Term.Infix) ((Term.Apply) term).arguments().getFirst();
    assertThat(sum.right().span()).hasToString("my.rules:2:15");
  }

  @Test
  void anyTextHasTokensToColour() {
    String text = "y = map# 𝛼 2 $ -- no";
    assertThat(Highlighter.tokens(text))
        .map(token -> token.kind() + " " + text.substring(token.start(), token.end()))
        .containsExactly(
            "NAME y",
            "OPERATOR =",
            "SKELETON map#",
            "NAME 𝛼",
            "LITERAL 2",
            "INVALID $",
            "COMMENT -- no");
  }
}
