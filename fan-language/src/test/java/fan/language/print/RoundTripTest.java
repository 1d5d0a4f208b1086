package fan.language.print;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.source.Source;
import fan.language.testing.Cases;
import fan.language.testing.RandomPrograms;
import fan.language.tree.Program;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Printing or formatting a program, and checking that text, gives the program back. */
class RoundTripTest {
  static Stream<Cases.Case> cases() {
    return Stream.concat(Cases.accepted().stream(), Cases.programs().stream());
  }

  static String assertPrintsBack(Program program) {
    String printed = Printer.print(program);
    Program again = Checker.program(printed);
    assertThat(again.key()).as(printed).isEqualTo(program.key());
    assertThat(Printer.print(again)).isEqualTo(printed);
    return printed;
  }

  @ParameterizedTest
  @MethodSource("cases")
  void printing(Cases.Case example) {
    String printed = assertPrintsBack(Checker.program(example.text()));
    assertThat(printed.split("--")).hasSameSizeAs(example.text().split("--"));
  }

  @Test
  void printingRandomPrograms() {
    for (long seed = 0; seed < Long.getLong("fan.samples", 300); seed++) {
      assertPrintsBack(RandomPrograms.generate(seed).program());
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void formatting(Cases.Case example) {
    String formatted = Formatter.format(Source.read(example.path()));
    assertThat(Checker.program(formatted).key()).isEqualTo(Checker.program(example.text()).key());
    assertThat(Formatter.format(new Source("again.fan", formatted))).isEqualTo(formatted);
    assertThat(formatted.split("--")).hasSameSizeAs(example.text().split("--"));
  }
}
