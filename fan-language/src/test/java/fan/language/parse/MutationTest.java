package fan.language.parse;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.laws.Verdict;
import fan.language.print.Formatter;
import fan.language.print.Printer;
import fan.language.source.Source;
import fan.language.testing.Cases;
import fan.language.tree.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A damaged program gives located errors, or else is a program that prints and formats. */
class MutationTest {
  private static final int ROUNDS = Integer.getInteger("fan.mutations", 1500);
  private static final List<String> SPARE_PARTS =
      List.of(
          "(", ")", "[", "]", ",", ";", "=", "\n", "\n  ", "where", "in", "out", "let", "if",
          "then", "else", "\\", "->", "_", "`", "\"", "-", ".", ":", "extern", "assume", "--", "𝛼",
          "\0");

  @Test
  void nothingCrashes() {
    List<List<String>> programs = Cases.accepted().stream().map(c -> pieces(c.text())).toList();
    for (int seed = 0; seed < ROUNDS; seed++) {
      String text = mutant(programs, new Random(seed));
      try {
        examine(new Source("mutant.fan", text));
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError("seed " + seed + ":\n" + text, e);
      }
    }
  }

  private static void examine(Source source) {
    Checker.Result result =
        Checker.check(source, Checker.Options.DEFAULT, (_, _) -> new Verdict.Unknown(""));
    assertThat(result.diagnostics())
        .allSatisfy(error -> assertThat(error.render()).matches("(?s)mutant.fan:\\d+:\\d+: .*"));
    Program program = result.program();
    assertThat(program == null).isEqualTo(!result.diagnostics().isEmpty());
    if (program != null) {
      assertThat(Checker.program(Printer.print(program)).key()).isEqualTo(program.key());
      assertThat(Checker.program(Formatter.format(source)).key()).isEqualTo(program.key());
    }
  }

  /** Each token, with the space before it. */
  private static List<String> pieces(String text) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    for (Highlighter.Token token : Highlighter.tokens(text)) {
      pieces.add(text.substring(start, token.end()));
      start = token.end();
    }
    return pieces;
  }

  private static String mutant(List<List<String>> programs, Random random) {
    List<String> pieces = new ArrayList<>(oneOf(programs, random));
    for (int left = 1 + random.nextInt(2); left > 0; left--) {
      int at = random.nextInt(pieces.size());
      switch (random.nextInt(6)) {
        case 0 -> pieces.remove(at);
        case 1 -> pieces.add(at, " " + oneOf(SPARE_PARTS, random));
        case 2 -> pieces.add(at, " " + oneOf(pieces, random));
        case 3 -> pieces.set(at, " " + oneOf(oneOf(programs, random), random));
        default -> pieces.set(at, " " + oneOf(pieces, random));
      }
    }
    return String.join("", pieces);
  }

  private static <T> T oneOf(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }
}
