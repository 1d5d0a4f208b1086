package fan.language.tree;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Traversals that treat every kind of expression alike. */
public final class Trees {
  private Trees() {}

  /** The direct subterms, as written from left to right; a let's values, then its body. */
  public static List<Expr> children(Expr node) {
    return switch (node) {
      case Expr.Literal _, Expr.Variable _, Expr.Extern _ -> List.of();
      case Expr.Tuple tuple -> tuple.components();
      case Expr.Elements elements -> elements.elements();
      case Expr.Project project -> List.of(project.operand());
      case Expr.Index index -> List.of(index.array(), index.index());
      case Expr.Operation operation -> operation.operands();
      case Expr.Call call -> call.arguments();
      case Expr.If choice -> List.of(choice.condition(), choice.whenTrue(), choice.whenFalse());
      case Expr.Lambda lambda -> List.of(lambda.body());
      case Expr.Contract contract -> List.of(contract.body());
      case Expr.Apply apply -> {
        List<Expr> all = new ArrayList<>(apply.arguments());
        all.addFirst(apply.function());
        yield all;
      }
      case Expr.Let let -> {
        List<Expr> all = new ArrayList<>(let.bindings().size() + 1);
        let.bindings().forEach(binding -> all.add(binding.value()));
        all.add(let.body());
        yield all;
      }
    };
  }

  /** The node over other children of the same types. Bindings whose value stays are kept. */
  public static Expr withChildren(Expr node, List<Expr> children) {
    return switch (node) {
      case Expr.Literal _, Expr.Variable _, Expr.Extern _ -> node;
      case Expr.Tuple e -> new Expr.Tuple(children, e.span());
      case Expr.Elements e -> new Expr.Elements(children, e.type(), e.span());
      case Expr.Project e ->
          new Expr.Project(e.component(), children.getFirst(), e.notation(), e.span());
      case Expr.Index e -> new Expr.Index(children.get(0), children.get(1), e.span());
      case Expr.Operation e ->
          new Expr.Operation(e.op(), e.operandType(), children, e.notation(), e.span());
      case Expr.Call e -> new Expr.Call(e.skeleton(), children, e.type(), e.notation(), e.span());
      case Expr.If e -> new Expr.If(children.get(0), children.get(1), children.get(2), e.span());
      case Expr.Lambda e ->
          new Expr.Lambda(e.parameters(), children.getFirst(), e.notation(), e.span());
      case Expr.Contract e -> new Expr.Contract(e.header(), children.getFirst(), e.span());
      case Expr.Apply e ->
          new Expr.Apply(
              children.getFirst(), children.subList(1, children.size()), e.notation(), e.span());
      case Expr.Let e -> {
        List<Binding> bindings = new ArrayList<>(e.bindings().size());
        for (Binding binding : e.bindings()) {
          Expr value = children.get(bindings.size());
          bindings.add(same(value, binding.value()) ? binding : binding.withValue(value));
        }
        yield new Expr.Let(bindings, children.getLast(), e.span());
      }
    };
  }

  /** Changes each child. The node itself comes back if none changed, so caches by identity hold. */
  public static Expr mapChildren(Expr node, UnaryOperator<Expr> change) {
    List<Expr> children = children(node);
    List<Expr> changed = new ArrayList<>(children.size());
    boolean differs = false;
    for (Expr child : children) {
      changed.add(change.apply(child));
      differs |= !same(child, changed.getLast());
    }
    return differs ? withChildren(node, changed) : node;
  }

  /** Whether two references are one node: one occurrence, not merely equal terms. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean same(Expr first, Expr second) {
    return first == second;
  }

  /** Visits a term and all its subterms, each before its children. */
  public static void forEach(Expr term, Consumer<Expr> visit) {
    visit.accept(term);
    for (Expr child : children(term)) {
      forEach(child, visit);
    }
  }

  /** The variables that this very node binds. */
  public static List<Binder> boundBy(Expr node) {
    return switch (node) {
      case Expr.Lambda lambda ->
          lambda.parameters().stream().flatMap(p -> p.binders().stream()).toList();
      case Expr.Let let ->
          let.bindings().stream().flatMap(b -> b.pattern().binders().stream()).toList();
      case Expr.Contract contract ->
          Stream.concat(
                  contract.header().inputSizes().stream(), contract.header().outputSizes().stream())
              .toList();
      default -> List.of();
    };
  }

  /** The variables that a term uses and does not bind, in the order of their first use. */
  public static Set<Binder> freeVariables(Expr term) {
    Set<Binder> used = new LinkedHashSet<>();
    Set<Binder> bound = new HashSet<>();
    forEach(
        term,
        node -> {
          if (node instanceof Expr.Variable variable) {
            used.add(variable.binder());
          } else if (node instanceof Expr.Contract contract) {
            contract.header().inputs().forEach(input -> used.add(input.binder()));
          }
          bound.addAll(boundBy(node));
        });
    used.removeIf(bound::contains);
    return used;
  }

  /**
   * Whether evaluating it only makes a value: it does no work, cannot fail, and may be repeated.
   */
  public static boolean isValue(Expr term) {
    return switch (term) {
      case Expr.Literal _, Expr.Variable _, Expr.Lambda _ -> true;
      case Expr.Tuple tuple -> tuple.components().stream().allMatch(Trees::isValue);
      default -> false;
    };
  }
}
