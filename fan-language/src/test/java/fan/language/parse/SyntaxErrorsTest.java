package fan.language.parse;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.laws.Verdict;
import fan.language.source.Diagnostic;
import fan.language.source.Source;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One fault gives one error, in the right place and with a way to mend it. */
class SyntaxErrorsTest {
  private static final String HEADER = "p (in x : Int, out y : Int)\n";

  private static List<String> errors(String text) {
    return Checker.check(
            new Source("f", text), Checker.Options.DEFAULT, (_, _) -> new Verdict.Unknown(""))
        .diagnostics()
        .stream()
        .map(Diagnostic::render)
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          t = (x + 1;             | 2:7  | never closed; add `)`
          t = [1..x]              | 2:9  | `iota n`
          t = abs $ x             | 2:11 | in brackets
          t = x[1:3]              | 2:10 | `slice (from, to) x`
          t 0 = 1                 | 2:5  | cases apart with `if`
          t = [x, 1               | 2:7  | never closed; add `]`
          t = [(x]                | 2:8  | add `)` before the `]`
          t = x + 1);             | 2:12 | closes nothing
          t = x +;                | 2:9  | nothing on its right
          t = div x 2             | 2:7  | nothing on its left
          t = (* x + 1)           | 2:8  | in brackets
          t = ;                   | 2:5  | missing after `=`
          t = (x, )               | 2:11 | missing before `)`
          t = 0 < x < 9           | 2:13 | join them with `and`
          t = if x > 0 then 1     | 2:7  | has no `else`
          t = if x > 0 else 1     | 2:7  | has no `then`
          t = let a = 1;          | 2:7  | has no `in`
          t = \\a a + 1           | 2:12 | `->` must come before `+`
          t = a -> a              | 2:9  | starts with a backslash
          t = \\out -> 1          | 2:8  | reserved word
          t = x, 1                | 2:8  | written in brackets
          t = _                   | 2:7  | only in a pattern
          t = x % 2               | 2:9  | write `mod`
          t = x > 0 && x < 9      | 2:13 | write `and`
          t = x `f x              | 2:9  | two backquotes
          t = 1e999               | 2:7  | too large
          t x                     | 2:3  | has no `=`
          t 0 = 1                 | 2:5  | only names
          t : Int = 1             | 2:5  | `=` must come before `:`
          (t, 1) = (x, 1)         | 2:7  | a pattern is a name
          t, u = (x, 1)           | 2:4  | `=` must come before `,`
          t = x; + 1;             | 2:10 | take out the `;`
          """)
  void inAnEquation(String equation, String place, String words) {
    assertThat(errors(HEADER + "  " + equation + "\n  y = t + x;\n"))
        .singleElement()
        .asString()
        .startsWith("f:" + place + ":")
        .contains(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          p (in x : Int, out y : Int            | 1:3  | never closed
          p (x : Int, out y : Int)              | 1:4  | the word `in`
          p (in x, out y : Int)                 | 1:10 | a name must come before `out`
          p (in x Int, out y : Int)             | 1:9  | `:` and a type
          p (in x : Int out y : Int)            | 1:15 | `,` or `)`
          p (in x : Int; out y : Int)           | 1:14 | `,` or `)`
          p (in x : Array Int, out y : Int)     | 1:11 | `Array n Int`
          p (in x : Int, y : Int)               | 1:1  | no output
          p (out y : Int, in x : Int)           | 1:17 | inputs come first
          p (in mod : Int, out y : Int)         | 1:7  | reserved word
          (in x : Int, out y : Int)             | 1:1  | the program's name
          """)
  void inAHeader(String header, String place, String words) {
    assertThat(errors(header + "\n  y = x;\n"))
        .singleElement()
        .asString()
        .startsWith("f:" + place + ":")
        .contains(words);
  }

  @Test
  void everyFaultIsReportedAndNoOther() {
    String text =
        """
        import other.fan;
        extern f Int -> Int;
        g a = (a;
        p (in x : Int, out y : Int)
          t = g (f x) +
          y = h t (g 1.5)
          where
            h a b = if a then b
            assume associative h, g
        """;
    assertThat(errors(text))
        .map(error -> error.split(":", -1)[1])
        .containsExactly("1", "2", "3", "5", "8", "9");
  }

  @Test
  void aHugeFileOrNumberIsRefused() {
    assertThat(errors(HEADER + "  y = x;" + " ".repeat(4_000_000)))
        .singleElement()
        .asString()
        .contains("4 million characters");
    assertThat(errors(HEADER + "  y = " + "9".repeat(1_000_000)))
        .singleElement()
        .asString()
        .contains("too large");
  }

  @ParameterizedTest
  @CsvSource({"(, )", "[, ]", "'1 + ', ''", "'- ', ''", "'\\a -> ', ''", "'', [0]"})
  void deepNestingIsAnErrorEvenOnASmallStack(String before, String after) throws Exception {
    String text = HEADER + "  y = " + before.repeat(20_000) + "x" + after.repeat(20_000);
    FutureTask<List<String>> check = new FutureTask<>(() -> errors(text));
    Thread.ofPlatform().stackSize(1 << 20).start(check);
    assertThat(check.get()).singleElement().asString().startsWith("f:2:").contains("too deeply");
  }
}
