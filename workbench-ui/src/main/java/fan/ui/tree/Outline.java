package fan.ui.tree;

import static java.util.stream.Collectors.joining;

import fan.cost.Estimate;
import fan.language.graph.DependenceGraph;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import fan.ui.model.Explanation;
import fan.ui.model.Reading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The nodes to draw and what each reads, before they have positions. The first is an output. */
final class Outline {
  private static final int LONGEST_LABEL = 28;

  /** In a larger graph, lines from every reader to one input would hide everything else. */
  private static final int MOST_NODES_WITH_SHARED_LEAVES = 60;

  /** Longer lines cannot be followed by eye, and make the layout take quadratic time. */
  private static final int MOST_LEVELS_CROSSED = 10;

  private final List<TreeNode> nodes = new ArrayList<>();
  private final List<List<Integer>> operands = new ArrayList<>();
  private final Map<Integer, Integer> positions = new HashMap<>();
  private final IdentityHashMap<Expr, List<Estimate.Charge>> charges = new IdentityHashMap<>();
  private final Reading reading;
  private final DependenceGraph graph;
  private final boolean sharesLeaves;
  private final double dearest;
  private final int[] levels;

  Outline(Reading reading, Program program, boolean replicated) {
    this.reading = reading;
    this.graph = replicated ? DependenceGraph.replicated(program) : DependenceGraph.of(program);
    this.sharesLeaves = graph.nodes().size() <= MOST_NODES_WITH_SHARED_LEAVES;
    this.levels = levelsOf(graph);
    Estimate estimate = reading.estimate();
    if (estimate != null) {
      for (Estimate.Charge charge : estimate.charges()) {
        charges.computeIfAbsent(charge.origin(), _ -> new ArrayList<>()).add(charge);
      }
    }
    this.dearest =
        charges.values().stream().mapToDouble(this::shareOf).reduce(Double.MIN_NORMAL, Math::max);
    graph.nodes().stream()
        .filter(node -> node.kind() == DependenceGraph.Kind.OUTPUT)
        .forEach(this::add);
    graph.nodes().reversed().stream()
        .filter(node -> node.equation() != null && !positions.containsKey(node.id()))
        .forEach(this::add);
  }

  List<TreeNode> nodes() {
    return nodes;
  }

  /** For each node, the positions of those that it reads, from left to right. */
  List<List<Integer>> operands() {
    return operands;
  }

  private int add(DependenceGraph.Node node) {
    List<DependenceGraph.Node> read = graph.operands(node);
    Integer known = positions.get(node.id());
    if (known != null && (sharesLeaves || !read.isEmpty())) {
      return known;
    }
    int position = append(describe(node));
    positions.put(node.id(), position);
    operands.set(position, read.stream().map(operand -> addOperand(node, operand)).toList());
    return position;
  }

  private int addOperand(DependenceGraph.Node reader, DependenceGraph.Node operand) {
    boolean far = levels[operand.id()] - levels[reader.id()] > MOST_LEVELS_CROSSED;
    return far && !graph.operands(operand).isEmpty()
        ? append(describe(operand).reference())
        : add(operand);
  }

  private int append(TreeNode node) {
    nodes.add(node);
    operands.add(List.of());
    return nodes.size() - 1;
  }

  /** For each node, the length of the longest way down to it. */
  private static int[] levelsOf(DependenceGraph graph) {
    int[] levels = new int[graph.nodes().size()];
    for (DependenceGraph.Node reader : graph.nodes().reversed()) {
      for (DependenceGraph.Node operand : graph.operands(reader)) {
        levels[operand.id()] = Math.max(levels[operand.id()], levels[reader.id()] + 1);
      }
    }
    return levels;
  }

  private TreeNode describe(DependenceGraph.Node node) {
    TreeNode.Kind kind =
        switch (node.kind()) {
          case SKELETON, ARRANGEMENT -> TreeNode.Kind.SKELETON;
          case FUNCTION, VALUE -> TreeNode.Kind.FUNCTION;
          case INPUT, OUTPUT -> TreeNode.Kind.PORT;
        };
    List<Estimate.Charge> own =
        kind == TreeNode.Kind.PORT ? List.of() : charges.getOrDefault(node.expr(), List.of());
    String label = node.label().replaceAll("\\s+", " ");
    return new TreeNode(
        kind == TreeNode.Kind.PORT || node.equation() == null ? "" : node.equation(),
        shortened(label),
        kind,
        shareOf(own),
        shareOf(own) / dearest,
        own.stream().anyMatch(Estimate.Charge::inOrder),
        reading.placeOf(node.span()),
        () -> label + " : " + node.expr().type() + costLines(own));
  }

  private String costLines(List<Estimate.Charge> own) {
    Estimate estimate = reading.estimate();
    return estimate == null
        ? ""
        : own.stream()
            .map(charge -> "\n" + Explanation.ofCost(reading, estimate, charge.cost()))
            .collect(joining());
  }

  private double shareOf(List<Estimate.Charge> own) {
    return own.stream().mapToDouble(charge -> reading.shareOf(charge.cost())).sum();
  }

  private static String shortened(String label) {
    return label.codePointCount(0, label.length()) <= LONGEST_LABEL
        ? label
        : label.substring(0, label.offsetByCodePoints(0, LONGEST_LABEL - 1)) + "…";
  }
}
