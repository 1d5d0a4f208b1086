package fan.rewrite.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.language.print.Printer;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.rewrite.Rewriter;
import fan.rewrite.Samples;
import fan.rewrite.rule.Boxes;
import fan.rewrite.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleFileTest {
  private static List<PatternRule> read(String text) {
    return RuleFile.read(new Source("my.rules", text));
  }

  @Test
  void readsFamiliesCommentsAndClausesOfSeveralLines() {
    List<PatternRule> rules =
        read(
            """
            -- My rules.
            rule plain "No family yet"
              from reverse (reverse a) -- twice
              to   a
            family "Sums"
            rule M#x-2 "Over lines"
              from reduce op
                     (reverse a)
              -- Between clauses.
              to   if length a == 0 then reduce op a
                   else reduce swapped a
              if   associative op, -- first, of all
                   commutative op
              where
              swapped x y =
                op y x
            """
                .replace("\n", "\r\n"));
    assertThat(rules).extracting(Rule::family).containsExactly("Your own", "Sums");
    assertThat(rules.getLast().name()).isEqualTo("M#x-2");
    assertThat(rules.getLast().variables()).containsExactly("op", "a");
    assertThat(rules.getLast().boxes())
        .isEqualTo(
            new Boxes(
                "reduce op (reverse a)",
                "if length a == 0 then reduce op a else reduce swapped a",
                List.of("associative op", "commutative op"),
                List.of("swapped x y = op y x;")));
  }

  @Test
  void aRuleThatGoesBothWaysIsTwoRules() {
    assertThat(Samples.RULES.all())
        .extracting(Rule::title)
        .containsSequence("AR-RA", "AR-RA backwards");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          from a                                            => 1:1: error: start a rule first
          hello                                             => 1:1: error: start a rule first
          rule                                              => 1:1: error: start a rule as
          family Sums                                       => 1:1: error: write it as `family
          rule try|from sort a|to a                         => 1:6: error: a script could not name
          rule r|from sort a                                => 1:6: error: this rule needs a line that starts with `to`
          rule r|from sort a|to a|to a                      => 4:1: error: a rule has one `to`
          rule r|into a|from sort a|to a                    => 2:1: error: a line of a rule starts with
          rule r|from a|to a                                => 2:6: error: a pattern starts with a skeleton
          rule r|from map f|to f                            => 2:6: error: a pattern starts with a skeleton
          rule r|from sort a b|to a                         => 2:6: error: `sort` is given too many
          rule r|from sort [1]|to [1]                       => 2:11: error: a pattern cannot hold this
          rule r|from sort (|to a                           => 2:11: error:
          rule r|from sort list|to lisst                    => 3:4: error: `lisst` is neither in `from` nor in `where`; did you mean `list`?
          rule r|from sort a|to f a|where f x = g x         => 4:13: error: `g` is neither
          rule r|from reduce f a|to a[0]|if asociative f    => 4:4: error: there is no condition `asociative`; did you mean `associative`?
          rule r|from reduce f a|to a[0]|if distributes f   => 4:4: error: `distributes` takes two operands
          rule r|from reduce f a|to a[0]|if f               => 4:4: error: a condition is a word
          rule r|from reduce f a|to a[0]|both ways          => 2:13: error: `f` is not in `to`, so the rule cannot go backwards
          rule r|from sort a|to a|where assume associative f => 4:7: error: a rule's `where` holds only definitions
          rule r|from sort a|to a|rule r|from sort a|to a   => 4:6: error: there is already a rule named `r`
          """)
  void saysWhereAndWhatIsWrong(String text, String error) {
    assertThatThrownBy(() -> read(text.replace('|', '\n')))
        .isInstanceOf(FanException.class)
        .hasMessageStartingWith("my.rules:" + error);
  }

  @Test
  void reportsTheErrorsOfEveryRule() {
    assertThatThrownBy(() -> read("rule a\n from x\n to x\nrule b\n from sort x\n to y"))
        .isInstanceOfSatisfying(FanException.class, e -> assertThat(e.diagnostics()).hasSize(2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          from map (* 1) a|to a                           => map (* 1) x           => x
          from map (abs . abs) a|to map abs a              => map (abs . abs) x     => map abs x
          from map (\\v -> -v) a|to a * k|where k = 0 - 1 => map (\\v -> -v) x     => x * k
          from reverse a|to rearrange at a|where at i = last - i; last = length a - 1 => reverse x => rearrange at x
          """)
  void patternsMayHoldSectionsCompositionsAndLiterals(String rule, String before, String after) {
    Rewriter rewriter =
        new Rewriter(Samples.rules("rule r\n" + rule.replace('|', '\n')), Samples.LAWS);
    var program = Samples.program("Array n Int", "r = " + before + ";");
    assertThat(Printer.print(rewriter.matches(program).getFirst().result()))
        .contains("r = " + after + ";");
  }
}
