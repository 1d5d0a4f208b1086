package fan.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.data.Data;
import fan.language.interpret.Interpreter;
import fan.language.laws.Laws;
import fan.language.laws.Prover;
import fan.language.print.Printer;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.testing.Answers;
import fan.language.tree.Program;
import fan.language.tree.Trees;
import fan.rewrite.Rewriter;
import fan.rewrite.Step;
import fan.rewrite.script.Script;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The catalog's rewriter, and what every rewritten program must satisfy. */
final class Rewrites {
  static final Laws LAWS = new Prover();
  static final Rewriter REWRITER = new Rewriter(Catalog.rules(), LAWS);

  /** Run the tests with {@code -Dfan.update=true} to write expected texts anew. */
  static final boolean UPDATING = Boolean.getBoolean("fan.update");

  private Rewrites() {}

  static List<Step> run(String script, Program program) {
    return Script.parse(new Source("test.script", script), Catalog.rules())
        .run(program, REWRITER, _ -> List.of());
  }

  /**
   * The rewritten program, and its text when read again, give this answer.
   *
   * @return false if either stopped with an overflow, which a rewrite may add
   */
  static boolean assertGives(List<Data> answer, Program rewritten, List<Data> inputs) {
    return assertTreeGives(answer, rewritten, inputs)
        && assertTreeGives(answer, Checker.program(Printer.print(rewritten)), inputs);
  }

  static boolean assertTreeGives(List<Data> answer, Program program, List<Data> inputs) {
    assertWellFormed(program);
    try {
      Answers.assertSame(answer, Interpreter.run(program, inputs));
      return true;
    } catch (FanException e) {
      assertThat(e.diagnostics().getFirst().message()).startsWith("Int overflow");
      return false;
    }
  }

  /** Each node occurs once, and each variable is bound, in one place. */
  private static void assertWellFormed(Program program) {
    List<Object> parts = new ArrayList<>();
    Trees.forEach(
        program.root(),
        node -> {
          parts.add(node);
          parts.addAll(Trees.boundBy(node));
        });
    Set<Object> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
    distinct.addAll(parts);
    assertThat(distinct.size()).isEqualTo(parts.size());
    assertThat(Trees.freeVariables(program.root())).isEmpty();
  }
}
