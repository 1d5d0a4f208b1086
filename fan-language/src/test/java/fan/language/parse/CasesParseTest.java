package fan.language.parse;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.source.Diagnostics;
import fan.language.source.Source;
import fan.language.syntax.SourceFile;
import fan.language.testing.Cases;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every example program parses. */
class CasesParseTest {
  static Stream<Cases.Case> cases() {
    return Stream.concat(Cases.accepted().stream(), Cases.programs().stream());
  }

  @ParameterizedTest
  @MethodSource("cases")
  void parsesWithoutErrors(Cases.Case example) {
    Diagnostics diagnostics = new Diagnostics();
    SourceFile file = Parser.parse(Source.read(example.path()), diagnostics);
    assertThat(diagnostics.all()).isEmpty();
    assertThat(file.programs().getLast().body()).isNotEmpty();
  }
}
