package fan.language.check;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.interpret.Interpreter;
import fan.language.testing.Answers;
import fan.language.testing.Cases;
import fan.language.tree.Program;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ConformanceTest {
  @TestFactory
  Stream<DynamicTest> checkedCasesGiveTheirAnswers() {
    return DynamicTest.stream(
        Cases.accepted().stream(),
        Object::toString,
        each -> {
          Program program = Checker.program(each.text());
          Answers.assertConforms(each, program, inputs -> Interpreter.run(program, inputs));
          assertThat(Checker.program(each.text()).key()).isEqualTo(program.key());
        });
  }
}
