package fan.language.graph;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.graph.DependenceGraph.Kind;
import fan.language.graph.DependenceGraph.Node;
import fan.language.testing.Cases;
import fan.language.tree.Expr;
import fan.language.tree.Notation;
import fan.language.tree.Program;
import fan.language.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jgrapht.alg.cycle.CycleDetector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The dependence graph has the paper's shape, and a node for every skeleton. */
class DependenceGraphTest {
  private static final String SHARING =
      """
      p (in x : Array n Int, out r : Int)
        y = map (* 2) x;
        r = reduce (+) y + reduce max y;
      """;

  private static String drawn(DependenceGraph graph, Node node) {
    List<Node> operands = graph.operands(node);
    String name = node.equation() == null ? "" : node.equation() + "=";
    return operands.isEmpty()
        ? name + node.label()
        : operands.stream()
            .map(operand -> drawn(graph, operand))
            .collect(joining(", ", name + node.label() + "[", "]"));
  }

  @Test
  void polynomialEvaluationIsFigureSeven() {
    DependenceGraph graph =
        DependenceGraph.of(Checker.program(Cases.conformance("paper/pol-eval1").text()));
    assertThat(drawn(graph, graph.nodes().getLast()))
        .isEqualTo(
            "zs[zs=reduce[(+), ds=map[(*), pair[Arg(as),"
                + " ts=scanL[(*), copy[Arg(n), Arg(ys)]]]]]]");
  }

  @Test
  void aSharedValueIsOneNodeUntilItIsReplicated() {
    Program program = Checker.program(SHARING);
    DependenceGraph tree = DependenceGraph.replicated(program);
    assertThat(DependenceGraph.of(program).nodes()).filteredOn("equation", "y").hasSize(1);
    assertThat(tree.nodes()).filteredOn("equation", "y").hasSize(2);
    assertThat(tree.nodes()).allMatch(node -> tree.graph().outDegreeOf(node) <= 1);
  }

  @Test
  void replicationIsBounded() {
    String doublings =
        IntStream.range(0, 60)
            .mapToObj(i -> "  x%d = x%d + x%d;\n".formatted(i + 1, i, i))
            .collect(joining());
    Program program =
        Checker.program("p (in x0 : Array n Int, out x60 : Array n Int)\n" + doublings);
    assertThat(DependenceGraph.replicated(program).nodes()).hasSizeBetween(2000, 2500);
  }

  private static boolean isWrittenSkeleton(Expr node) {
    return node instanceof Expr.Call call
        && call.notation() == Notation.PLAIN
        && call.span().text().startsWith(call.skeleton().spelling());
  }

  static List<Cases.Case> cases() {
    return Cases.accepted();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void everySkeletonHasOneNodeAndThereIsNoCycle(Cases.Case example) {
    Program program = Checker.program(example.text());
    List<Expr> calls = new ArrayList<>();
    Trees.forEach(program.root(), calls::add);
    calls.removeIf(node -> !isWrittenSkeleton(node));
    DependenceGraph graph = DependenceGraph.of(program);
    assertThat(graph.nodes())
        .filteredOn(node -> isWrittenSkeleton(node.expr()) && node.kind() != Kind.OUTPUT)
        .extracting(Node::expr)
        .usingElementComparator((a, b) -> Trees.same(a, b) ? 0 : 1)
        .containsExactlyInAnyOrderElementsOf(calls);
    assertThat(new CycleDetector<>(graph.graph()).detectCycles()).isFalse();
  }
}
