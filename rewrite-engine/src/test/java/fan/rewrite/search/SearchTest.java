package fan.rewrite.search;

import static fan.rewrite.Samples.MSS;
import static fan.rewrite.Samples.REWRITER;
import static org.assertj.core.api.Assertions.assertThat;

import fan.language.print.Printer;
import fan.language.source.Source;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import fan.language.tree.Skeleton;
import fan.language.tree.Trees;
import fan.rewrite.Match;
import fan.rewrite.Rewriter;
import fan.rewrite.Samples;
import fan.rewrite.Step;
import fan.rewrite.script.Script;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;

class SearchTest {
  /** A price for each pass, and one for each scalar in the results of all of them. */
  private static ToDoubleFunction<Program> cost(double pass) {
    return program -> {
      List<Double> charges = new ArrayList<>();
      Trees.forEach(
          program.root(),
          node -> {
            if (node instanceof Expr.Call e && e.skeleton().role() == Skeleton.Role.COMPUTING) {
              charges.add(pass + e.type().leaves().size());
            }
          });
      return charges.stream().mapToDouble(Double::doubleValue).sum();
    };
  }

  private static Program chains(int count) {
    StringBuilder body = new StringBuilder("r0 = 0;\n");
    for (int at = 1; at <= count; at++) {
      body.append(
          """
            a%1$d = map (+ %1$d) x;
            v%1$d = reverse a%1$d;
            b%1$d = map abs (map (* 2) v%1$d);
            c%1$d = scanL (+) b%1$d;
            r%1$d = r%2$d + reduce max c%1$d;
          """
              .formatted(at, at - 1));
    }
    return Samples.program("Int", body + "  r = r" + count + ";");
  }

  @Test
  void passesThroughADearerProgram() {
    ToDoubleFunction<Program> cost = cost(10);
    Search.Result result = new Search(REWRITER, cost).run(MSS);
    assertThat(result.steps()).extracting(Step::line).containsExactly("AR-RA at r", "SR-ARA at r");
    assertThat(cost.applyAsDouble(result.steps().getFirst().program()))
        .isGreaterThan(result.before());
    assertThat(result.after()).isEqualTo(14);
    assertThat(result.stop()).isEqualTo(Search.Stop.EXHAUSTED);
  }

  @Test
  void aGainBelowTheLeastIsNotTaken() {
    Search search = new Search(REWRITER, cost(10));
    double gain = 1 - search.run(MSS).after() / search.run(MSS).before();
    assertThat(search.run(MSS, 0.99 * gain).steps()).hasSize(2);
    assertThat(search.run(MSS, 1.01 * gain).program()).isSameAs(MSS);
  }

  @Test
  void anotherCostGivesAnotherAnswer() {
    Search.Result result = new Search(REWRITER, cost(0.5)).run(MSS);
    assertThat(result.steps()).isEmpty();
    assertThat(result.program()).isSameAs(MSS);
  }

  @Test
  void rewritesAllOfALongProgramAndReplaysToTheSameText() {
    Program program = chains(12);
    Search.Result result = new Search(REWRITER, cost(10)).run(program);
    assertThat(result.steps()).hasSize(24);
    assertThat(result.after()).isEqualTo(12 * (11 + 11 + 12));
    String script = Script.textOf(result.steps());
    assertThat(Script.textOf(new Search(REWRITER, cost(10)).run(program).steps()))
        .isEqualTo(script);
    List<Step> replayed =
        Script.parse(new Source("saved", script), Samples.RULES)
            .run(program, REWRITER, _ -> List.of());
    assertThat(Printer.print(replayed.getLast().program()))
        .isEqualTo(Printer.print(result.program()));
  }

  @Test
  void aChangeToALongProgramIsCostedOnAnExcerpt() {
    Program program = chains(12);
    List<Integer> costed = new ArrayList<>();
    Appraisal appraisal =
        new Appraisal(
            program,
            each -> {
              costed.add(each.body().bindings().size());
              assertThat(Trees.freeVariables(each.root())).isEmpty();
              return cost(10).applyAsDouble(each);
            });
    costed.clear();
    for (Match match : REWRITER.matches(program)) {
      assertThat(appraisal.after(match.result())).isEqualTo(cost(10).applyAsDouble(match.result()));
    }
    assertThat(costed).isNotEmpty().allMatch(equations -> equations < 5);
  }

  @Test
  void saysWhenItsBudgetIsSpent() {
    Rewriter growing =
        new Rewriter(Samples.rules("rule grow\n from sort a\n to sort (reverse a)"), Samples.LAWS);
    Search.Result result =
        new Search(growing, each -> 1.0 / Terms.size(each.root()), 20)
            .run(Samples.program("Array n Int", "r = sort x;"));
    assertThat(result.stop()).isEqualTo(Search.Stop.BUDGET_SPENT);
    assertThat(result.explored()).isEqualTo(20);
  }

  @Test
  void stopsWhenInterrupted() {
    Thread.currentThread().interrupt();
    Search.Result result = new Search(REWRITER, cost(10)).run(MSS);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(result.stop()).isEqualTo(Search.Stop.CANCELLED);
  }
}
