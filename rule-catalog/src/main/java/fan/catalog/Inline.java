package fan.catalog;

import fan.language.size.Size;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Header;
import fan.language.tree.Skeleton;
import fan.language.tree.Substitution;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Replacement;
import fan.rewrite.rule.Site;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Writes out a call of a function or a program that makes passes, so that rules see across it. */
final class Inline extends CodedRule {
  private static final int MOST_ARGUMENTS = 6;

  Inline() {
    super(
        "inline",
        "Calls",
        "A call is replaced by the function's body, so that its passes can join the caller's",
        example(
            "reduce op (f a), where f x = map g x", "reduce op (map g a)", "f is not recursive"),
        IntStream.rangeClosed(1, MOST_ARGUMENTS).mapToObj(Inline::callOf).toList());
  }

  private static String callOf(int count) {
    return "f " + String.join(" ", IntStream.range(0, count).mapToObj(at -> "a" + at).toList());
  }

  @Override
  public List<String> examples() {
    return List.of("let h x = map g x in reduce op (h a)");
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    Expr.Apply call = (Expr.Apply) site.node();
    Layout layout = site.layout();
    if (!(call.function() instanceof Expr.Variable name)
        || !(layout.valueOf(name.binder()) instanceof Expr.Lambda function)
        || !call.type().isData()
        || call.arguments().size() != function.parameters().size()
        || !Terms.anyNode(function, Expr.Call.class::isInstance)
        || layout.isRecursive(name.binder())
        || Nesting.isInElementFunction(site.place(), layout)) {
      return Optional.empty();
    }
    if (!(function.body() instanceof Expr.Contract contract)) {
      return rewrite(() -> List.of(expand(site, function)));
    }
    List<Binding> sizes = new ArrayList<>();
    for (Binder size : contract.header().inputSizes()) {
      Optional<Expr> length = lengthThatGives(size, contract.header(), call.span());
      if (length.isEmpty() && !layout.readersOf(size).isEmpty()) {
        return refuse("its size `" + size.name() + "` is not the length of one of its inputs");
      }
      length.ifPresent(value -> sizes.add(Binding.equation(size, value)));
    }
    if (Trees.boundBy(contract.body()).stream().anyMatch(layout::isRecursive)) {
      return refuse("its `where` is recursive; move that to the top of the file");
    }
    Expr body = Terms.let(sizes, contract.body());
    return rewrite(
        () -> List.of(expand(site, new Expr.Lambda(function.parameters(), body, function.span()))));
  }

  private static Optional<Expr> lengthThatGives(Binder size, Header header, Span span) {
    return header.inputs().stream()
        .filter(input -> input.type() instanceof Type.Array array && array.rank() == 1)
        .filter(input -> input.shape().sizesInside().getFirst().equals(Size.of(size)))
        .findFirst()
        .map(input -> List.<Expr>of(new Expr.Variable(input.binder(), span)))
        .map(array -> new Expr.Call(Skeleton.LENGTH, array, Type.Scalar.INT, span));
  }

  private static Replacement expand(Site site, Expr.Lambda function) {
    Expr.Apply call = (Expr.Apply) site.node();
    Expr.Apply copy =
        (Expr.Apply) Substitution.copy(new Expr.Apply(function, call.arguments(), call.span()));
    Map<Binder, Binder> names = callersNames((Expr.Lambda) copy.function(), site.place());
    return new Replacement(call, Substitution.rename(copy, names), Map.of());
  }

  /** Where the call is a whole equation, the equations of the results take that one's names. */
  private static Map<Binder, Binder> callersNames(Expr.Lambda function, Place call) {
    Binding equation = call.binding();
    if (equation == null || equation.isLazy() || !(function.body() instanceof Expr.Let body)) {
      return Map.of();
    }
    List<Expr> results =
        body.body() instanceof Expr.Tuple t ? t.components() : List.of(body.body());
    List<Binder> names = equation.pattern().binders();
    Map<Binder, Binder> renaming = new HashMap<>();
    for (int at = 0; at < Math.min(results.size(), names.size()); at++) {
      if (results.get(at) instanceof Expr.Variable result && isEquationOf(body, result.binder())) {
        renaming.put(result.binder(), names.get(at));
      }
    }
    return Terms.spells(Substitution.rename(body.body(), renaming), equation.pattern())
        ? renaming
        : Map.of();
  }

  private static boolean isEquationOf(Expr.Let let, Binder name) {
    return let.bindings().stream()
        .anyMatch(b -> !b.isLazy() && b.pattern().binders().contains(name));
  }
}
