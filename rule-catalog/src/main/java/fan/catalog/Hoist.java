package fan.catalog;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Skeleton;
import fan.language.tree.Substitution;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import fan.rewrite.file.Snippet;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Replacement;
import fan.rewrite.rule.Site;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import fan.rewrite.term.Terms;
import fan.rewrite.term.Totality;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Moves a skeleton out of a function whose parameters it does not read. The function may never be
 * called, so one that can fail becomes a {@code where} value, which is computed only when needed,
 * or else is guarded by the length of the array that the function is mapped over.
 */
final class Hoist extends CodedRule {
  Hoist() {
    super(
        "hoist",
        "Interchange",
        "Work that is the same at every step of a loop, or for every element, is done once",
        example(
            "map (\\x -> x / fold (+) 0 b) a",
            "t = fold (+) 0 b; map (\\x -> x / t) a",
            "the work reads no parameter"),
        PASSES);
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    Place place = site.place();
    Place function = place.function();
    if (function == null || Terms.contractOf(function.node()) != null) {
      return Optional.empty();
    }
    Set<Binder> inner = new HashSet<>();
    Trees.forEach(function.node(), node -> inner.addAll(Trees.boundBy(node)));
    Set<Binder> reads = Trees.freeVariables(site.node());
    if (reads.stream().anyMatch(inner::contains)) {
      return Optional.empty();
    }
    Layout layout = site.layout();
    Expr work = site.node();
    if (function.isStrict() && Totality.cannotFail(work, layout)) {
      return rewrite(() -> List.of(before(function, work, Substitution.copy(work))));
    }
    if (reads.stream().allMatch(layout::isStatic)) {
      return rewrite(() -> List.of(inWhere(site)));
    }
    if (isNeededByEveryElement(place, function)) {
      return rewrite(() -> List.of(before(function, work, guarded(work, function))));
    }
    return refuse("it may fail, and would be computed even where the function is never called");
  }

  private static Replacement before(Place function, Expr work, Expr value) {
    Binder name = Binder.named("t", work.type(), work.span());
    Expr rest = replace(function.node(), work, new Expr.Variable(name, work.span()));
    return new Replacement(
        function.node(), Terms.let(List.of(Binding.equation(name, value)), rest), Map.of());
  }

  private static Expr replace(Expr term, Expr node, Expr by) {
    return Trees.same(term, node) ? by : Trees.mapChildren(term, child -> replace(child, node, by));
  }

  /** Work that a {@code let} names takes that name along, if it is free there. */
  private static Replacement inWhere(Site site) {
    Expr work = site.node();
    Binding let = site.place().binding();
    Binder name =
        let != null
                && let.pattern() instanceof Pattern.Name(Binder own)
                && !site.layout().hasName(own.name())
            ? own
            : Binder.named("t", work.type(), work.span());
    Binding definition =
        Terms.bind(Binding.Kind.DEFINITION, new Pattern.Name(name), Substitution.copy(work));
    return new Replacement(
        work, Terms.let(List.of(definition), new Expr.Variable(name, work.span())), Map.of());
  }

  /** Whether it is a number that every call needs, in a map over an array that has a name. */
  private static boolean isNeededByEveryElement(Place work, Place function) {
    for (Place at = work; !at.above().equals(function); at = at.above()) {
      if (!at.isStrict()) {
        return false;
      }
    }
    return work.node().type() instanceof Type.Scalar
        && function.above().node() instanceof Expr.Call map
        && (map.skeleton() == Skeleton.MAP || map.skeleton() == Skeleton.MAP_INDEXED)
        && map.arguments().getLast() instanceof Expr.Variable array
        && ((Type.Array) array.type()).rank() == 1;
  }

  private static Expr guarded(Expr work, Place function) {
    Map<String, Expr> operands = new LinkedHashMap<>();
    operands.put("a", Trees.children(function.above().node()).getLast());
    operands.put("work", work);
    String unused = work.type() == Type.Scalar.BOOL ? "False" : "0";
    Replacement guard =
        Snippet.of("if length a == 0 then " + unused + " else work", "")
            .replacing(work, operands, work.type());
    return Substitution.replace(guard.term(), guard.operands());
  }
}
