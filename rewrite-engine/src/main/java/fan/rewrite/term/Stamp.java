package fan.rewrite.term;

import fan.language.source.Comments;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Copies a rule's own term for one match, so that all of it points at the user's text there. */
public final class Stamp {
  private final Span at;
  private final Map<Binder, Binder> fresh = new HashMap<>();

  private Stamp(Span at) {
    this.at = at;
  }

  public static Expr copy(Expr term, Span at) {
    Stamp stamp = new Stamp(at);
    Trees.forEach(term, node -> Trees.boundBy(node).forEach(stamp::freshen));
    return stamp.visit(term);
  }

  private void freshen(Binder binder) {
    fresh.put(
        binder,
        binder.isGenerated()
            ? Binder.generated(binder.name(), binder.type(), at)
            : Binder.named(binder.name(), binder.type(), at));
  }

  private Binder renamed(Binder binder) {
    return fresh.getOrDefault(binder, binder);
  }

  private Expr visit(Expr term) {
    return switch (term) {
      case Expr.Literal e -> new Expr.Literal(e.type(), e.bits(), e.text(), at);
      case Expr.Variable e -> new Expr.Variable(renamed(e.binder()), at);
      case Expr.Tuple e -> new Expr.Tuple(visit(e.components()), at);
      case Expr.Elements e -> new Expr.Elements(visit(e.elements()), e.type(), at);
      case Expr.Project e -> new Expr.Project(e.component(), visit(e.operand()), e.notation(), at);
      case Expr.Index e -> new Expr.Index(visit(e.array()), visit(e.index()), at);
      case Expr.Operation e ->
          new Expr.Operation(e.op(), e.operandType(), visit(e.operands()), e.notation(), at);
      case Expr.Call e ->
          new Expr.Call(e.skeleton(), visit(e.arguments()), e.type(), e.notation(), at);
      case Expr.If e ->
          new Expr.If(visit(e.condition()), visit(e.whenTrue()), visit(e.whenFalse()), at);
      case Expr.Lambda e ->
          new Expr.Lambda(
              e.parameters().stream().map(this::visit).toList(), visit(e.body()), e.notation(), at);
      case Expr.Apply e ->
          new Expr.Apply(visit(e.function()), visit(e.arguments()), e.notation(), at);
      case Expr.Let e ->
          new Expr.Let(e.bindings().stream().map(this::visit).toList(), visit(e.body()), at);
      case Expr.Contract _, Expr.Extern _ ->
          throw new IllegalArgumentException("a rule declares no program and no extern");
    };
  }

  private List<Expr> visit(List<Expr> terms) {
    return terms.stream().map(this::visit).toList();
  }

  private Pattern visit(Pattern pattern) {
    return pattern.rename(this::renamed);
  }

  private Binding visit(Binding binding) {
    return new Binding(
        binding.kind(), visit(binding.pattern()), visit(binding.value()), Comments.NONE, at);
  }
}
