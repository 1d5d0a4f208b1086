package fan.language.graph;

import fan.language.source.Span;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jgrapht.Graph;
import org.jgrapht.graph.AsUnmodifiableGraph;
import org.jgrapht.graph.DirectedMultigraph;
import org.jspecify.annotations.Nullable;

/**
 * A program's data flow, as in section 7.1 of the paper: skeletons, with their operands below them,
 * down to inputs, constants and sequential functions. It has no cycles.
 */
public final class DependenceGraph {
  /** Replication can double the size at every equation, so beyond this the rest stays shared. */
  private static final int MOST_REPLICAS = 2000;

  /** What a node stands for. */
  public enum Kind {
    /** An input or a size of the entry program. */
    INPUT,
    /** A skeleton that computes or loops. */
    SKELETON,
    /** A skeleton that only arranges. */
    ARRANGEMENT,
    FUNCTION,
    /** Any other expression, or a function's parameter. */
    VALUE,
    OUTPUT
  }

  /**
   * One occurrence. Its id is its position in {@link #nodes} and all that equality looks at.
   *
   * @param equation what names it, if it is the whole of an equation
   */
  public record Node(
      int id, Kind kind, String label, @Nullable String equation, Span span, Expr expr) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Node node && node.id == id;
    }

    @Override
    public int hashCode() {
      return id;
    }
  }

  /** Data flows from an operand to its reader, whose operands are counted from 0. */
  public record Edge(Node from, Node to, int position) {}

  private final Graph<Node, Edge> graph = new DirectedMultigraph<>(null, null, false);
  private final List<Node> nodes = new ArrayList<>();

  DependenceGraph() {}

  /** The data-flow graph, where a value with several readers is one node. */
  public static DependenceGraph of(Program program) {
    return new GraphBuilder(program).build();
  }

  /** The dependence tree (Figure 8), where each reader has a copy of its own. */
  public static DependenceGraph replicated(Program program) {
    DependenceGraph shared = of(program);
    DependenceGraph tree = new DependenceGraph();
    Map<Node, Node> copies = new HashMap<>();
    for (Node node : shared.nodes) {
      if (shared.graph.outDegreeOf(node) == 0) {
        tree.addCopy(node, shared, copies);
      }
    }
    return tree;
  }

  /** Each node comes after its operands. */
  public List<Node> nodes() {
    return List.copyOf(nodes);
  }

  public List<Node> operands(Node reader) {
    return graph.incomingEdgesOf(reader).stream().map(Edge::from).toList();
  }

  public Graph<Node, Edge> graph() {
    return new AsUnmodifiableGraph<>(graph);
  }

  Node add(
      Kind kind,
      String label,
      @Nullable String equation,
      Span span,
      Expr expr,
      List<Node> operands) {
    Node node = new Node(nodes.size(), kind, label, equation, span, expr);
    nodes.add(node);
    graph.addVertex(node);
    for (int position = 0; position < operands.size(); position++) {
      Node operand = operands.get(position);
      graph.addEdge(operand, node, new Edge(operand, node, position));
    }
    return node;
  }

  private Node addCopy(Node node, DependenceGraph shared, Map<Node, Node> copies) {
    Node earlier = copies.get(node);
    if (earlier != null && nodes.size() - copies.size() >= MOST_REPLICAS) {
      return earlier;
    }
    List<Node> operands = new ArrayList<>();
    for (Node operand : shared.operands(node)) {
      operands.add(addCopy(operand, shared, copies));
    }
    Node copy = add(node.kind, node.label, node.equation, node.span, node.expr, operands);
    copies.put(node, copy);
    return copy;
  }
}
