package fan.language.graph;

import static java.util.stream.Collectors.joining;

import fan.language.graph.DependenceGraph.Kind;
import fan.language.graph.DependenceGraph.Node;
import fan.language.print.Printer;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Header;
import fan.language.tree.Notation;
import fan.language.tree.Pattern;
import fan.language.tree.Program;
import fan.language.tree.Skeleton;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a program through its names. Every skeleton gets a node, also inside functions and called
 * programs; an expression with no skeleton in it is one node, which reads its variables.
 */
final class GraphBuilder {
  private final Program program;
  private final DependenceGraph graph = new DependenceGraph();
  private final Map<Binder, Node> named = new HashMap<>();
  private final Set<Binder> begun = new HashSet<>();
  private final Set<Binder> inputs = new HashSet<>();
  private final IdentityHashMap<Expr, Boolean> holdsSkeleton = new IdentityHashMap<>();

  GraphBuilder(Program program) {
    this.program = program;
    program.header().inputs().forEach(input -> inputs.add(input.binder()));
    inputs.addAll(program.header().inputSizes());
  }

  DependenceGraph build() {
    Expr.Let body = program.body();
    body.bindings().stream().filter(binding -> !binding.isLazy()).forEach(this::define);
    List<Header.Port> outputs = program.header().outputs();
    for (int each = 0; each < outputs.size(); each++) {
      Expr value =
          outputs.size() > 1 && body.body() instanceof Expr.Tuple tuple
              ? tuple.components().get(each)
              : body.body();
      Binder output = outputs.get(each).binder();
      graph.add(Kind.OUTPUT, output.name(), null, output.span(), value, nodesOf(List.of(value)));
    }
    return graph;
  }

  private void define(Binding binding) {
    List<Binder> binders = binding.pattern().binders();
    begun.addAll(binders);
    boolean anonymous = binders.stream().allMatch(Binder::isGenerated);
    Optional<Node> node = nodeOf(binding.value(), anonymous ? null : nameOf(binding.pattern()));
    node.ifPresent(defined -> binders.forEach(binder -> named.put(binder, defined)));
  }

  /** Empty for a recursive use, whose edge would close a cycle. */
  private Optional<Node> nodeOf(Expr term, @Nullable String equation) {
    if (term instanceof Expr.Variable variable) {
      return nodeOf(variable.binder());
    }
    if (term instanceof Expr.Contract contract) {
      return nodeOf(contract.body(), equation);
    }
    if (term instanceof Expr.Let let && holdsSkeleton(let)) {
      let.bindings().stream().filter(binding -> !binding.isLazy()).forEach(this::define);
      return nodeOf(let.body(), equation);
    }
    List<Node> operands = new ArrayList<>();
    if (holdsSkeleton(term)) {
      operands.addAll(nodesOf(operandsOf(term)));
    } else {
      Trees.freeVariables(term).forEach(variable -> nodeOf(variable).ifPresent(operands::add));
    }
    Kind kind = kindOf(term);
    return Optional.of(
        kind == Kind.FUNCTION && equation != null
            ? graph.add(kind, equation, null, term.span(), term, operands)
            : graph.add(kind, labelOf(term), equation, term.span(), term, operands));
  }

  private Optional<Node> nodeOf(Binder variable) {
    if (begun.add(variable)) {
      Binding binding = program.scope().bindingOf(variable);
      if (binding != null) {
        define(binding);
      } else {
        Kind kind = inputs.contains(variable) ? Kind.INPUT : Kind.VALUE;
        String label = kind == Kind.INPUT ? "Arg(" + variable.name() + ")" : variable.name();
        Expr use = new Expr.Variable(variable, variable.span());
        named.put(variable, graph.add(kind, label, null, variable.span(), use, List.of()));
      }
    }
    return Optional.ofNullable(named.get(variable));
  }

  private List<Node> nodesOf(List<Expr> terms) {
    List<Node> nodes = new ArrayList<>();
    for (Expr term : terms) {
      nodeOf(term, null).ifPresent(nodes::add);
    }
    return nodes;
  }

  private static List<Expr> operandsOf(Expr term) {
    return term instanceof Expr.Call call
            && call.skeleton() == Skeleton.PAIR
            && call.arguments().getFirst() instanceof Expr.Tuple arrays
        ? arrays.components()
        : Trees.children(term);
  }

  private static Kind kindOf(Expr term) {
    if (term instanceof Expr.Call call) {
      return call.skeleton().role() == Skeleton.Role.ARRANGING ? Kind.ARRANGEMENT : Kind.SKELETON;
    }
    if (isSkeleton(term)) {
      return Kind.ARRANGEMENT;
    }
    return term.type() instanceof Type.Function ? Kind.FUNCTION : Kind.VALUE;
  }

  private String labelOf(Expr term) {
    if (!holdsSkeleton(term)) {
      return Printer.print(term);
    }
    return switch (term) {
      case Expr.Call call -> call.skeleton().spelling();
      case Expr.Project project -> "proj" + (project.component() + 1);
      case Expr.Operation operation -> operation.op().spelling();
      case Expr.Lambda lambda ->
          lambda.parameters().stream().map(GraphBuilder::nameOf).collect(joining(" ", "\\", " ->"));
      case Expr.If _ -> "if";
      case Expr.Index _ -> "index";
      case Expr.Apply _ -> "apply";
      case Expr.Elements _ -> "array";
      default -> "tuple";
    };
  }

  private boolean holdsSkeleton(Expr term) {
    if (isOperatorOnArrays(term)) {
      return false;
    }
    Boolean holds = holdsSkeleton.get(term);
    if (holds == null) {
      holds = isSkeleton(term);
      for (Expr child : Trees.children(term)) {
        holds = holds || holdsSkeleton(child);
      }
      holdsSkeleton.put(term, holds);
    }
    return holds;
  }

  /** The paper draws {@code (+)} as a leaf, even where it adds arrays. */
  private static boolean isOperatorOnArrays(Expr term) {
    return term instanceof Expr.Lambda lambda
        && lambda.notation() == Notation.POINT_FREE
        && lambda.body() instanceof Expr.Call map
        && map.notation() == Notation.ELEMENTWISE;
  }

  private static boolean isSkeleton(Expr term) {
    return term instanceof Expr.Call
        || (term instanceof Expr.Project project && project.operand().type() instanceof Type.Array);
  }

  private static String nameOf(Pattern pattern) {
    return switch (pattern) {
      case Pattern.Name(Binder binder) -> binder.name();
      case Pattern.Wildcard _ -> "_";
      case Pattern.Tuple tuple ->
          tuple.components().stream().map(GraphBuilder::nameOf).collect(joining(", ", "(", ")"));
    };
  }
}
