package fan.language.check;

import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The equations and definitions that become one {@link Expr.Let}. */
final class Block {
  /** An equation is built in its turn; a definition is built by its uses, and then collected. */
  private sealed interface Item {}

  private record Strict(Supplier<Binding> builder) implements Item {}

  private record Lazy(Definition definition) implements Item {}

  private final Inference inference;
  private final List<Item> equations = new ArrayList<>();
  private final List<Definition> definitions = new ArrayList<>();

  Block(Inference inference) {
    this.inference = inference;
  }

  /** Adds definitions that see each other, in any order. Other declarations are passed over. */
  void addDefinitions(List<? extends Declaration> declarations, Environment scope) {
    List<? extends Declaration> defining =
        declarations.stream().filter(d -> !Definition.targetOf(d).names().isEmpty()).toList();
    for (Declaration declaration : defining) {
      Definition definition =
          new Definition(inference, declaration, scope, Binding.Kind.DEFINITION);
      definitions.add(definition);
      for (Target.Name name : Definition.targetOf(declaration).names()) {
        define(name.text(), definition, inference.place(name.span()), scope);
      }
    }
  }

  /** Adds an equation, which sees what the scope holds so far. A function also sees itself. */
  void addEquation(Declaration.Equation equation, Environment scope) {
    boolean named = equation.target() instanceof Target.Name;
    Term written = equation.value();
    if (!equation.parameters().isEmpty()
        || (named && (written instanceof Term.Lambda || written instanceof Term.Invalid))) {
      addFunction(equation, scope.soFar(1), scope);
      return;
    }
    Typed value = inference.terms().infer(inference.terms().valueOf(equation), scope);
    TypedPattern target = TypedPattern.of(equation.target(), inference::place);
    inference.solver().expect(target.type(), value.type(), "this pattern", value.span());
    inference.solver().propagate();
    if (named && value.type().isSurelyFunction()) {
      addFunction(equation, scope.soFar(), scope).adopt(target, value);
      return;
    }
    target.locals().forEach(local -> define(local.name(), local, local.span(), scope));
    Span span = inference.place(equation.span());
    equations.add(
        new Strict(() ->
            new Binding(
                Binding.Kind.EQUATION, target.build(), value.expr(), equation.comments(), span)));
  }

  private Definition addFunction(
      Declaration.Equation equation, Environment seen, Environment scope) {
    Definition function = new Definition(inference, equation, seen, Binding.Kind.LOCAL_FUNCTION);
    equations.add(new Lazy(function));
    equation
        .target()
        .names()
        .forEach(name -> define(name.text(), function, function.span(), scope));
    return function;
  }

  void define(String name, Environment.Entry entry, Span span, Environment scope) {
    Environment.Entry earlier = scope.define(name, entry);
    if (earlier != null) {
      inference
          .solver()
          .error(
              span,
              "`%s` has a meaning already, from line %d; each name is assigned once, so choose another"
                  .formatted(name, earlier.span().line()));
    }
  }

  /** The body under its bindings, or alone if there are none. */
  Expr around(Typed body, Span span) {
    Expr.Let let = build(body, span);
    return let.bindings().isEmpty() ? let.body() : let;
  }

  Expr.Let build(Typed body, Span span) {
    List<Supplier<List<Binding>>> parts = new ArrayList<>();
    for (Item item : equations) {
      switch (item) {
        case Strict strict -> {
          Binding binding = strict.builder().get();
          parts.add(() -> List.of(binding));
        }
        case Lazy lazy -> parts.add(lazy.definition()::bindings);
      }
    }
    Expr result = body.expr();
    definitions.forEach(definition -> parts.add(definition::bindings));
    return new Expr.Let(parts.stream().flatMap(part -> part.get().stream()).toList(), result, span);
  }
}
