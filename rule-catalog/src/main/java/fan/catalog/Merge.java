package fan.catalog;

import static java.util.stream.Collectors.joining;

import fan.language.laws.Claim;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Law;
import fan.language.tree.Pattern;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import fan.rewrite.file.Snippet;
import fan.rewrite.rule.Boxes;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Replacement;
import fan.rewrite.rule.Rule;
import fan.rewrite.rule.Site;
import fan.rewrite.term.Equivalence;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Merges sibling skeletons over arrays of one size into one pass, by tupling their functions. */
final class Merge extends CodedRule {
  static final String FAMILY = "Merging and pruning";

  private static final int MOST = 6;
  private static final List<String> TUPLED =
      List.of("both (a1, b1) (a2, b2) = (op1 a1 a2, op2 b1 b2);");
  private static final List<String> CONDITIONS =
      List.of("a and b have one size", "neither result is needed for the other");

  private final List<String> examples;

  private Merge(String what, String from, String to, List<String> where, List<String> patterns) {
    super(
        "merge-" + what,
        FAMILY,
        "Independent " + what + " over arrays of one size become one pass",
        new Boxes(from, to, CONDITIONS, where),
        patterns);
    this.examples =
        patterns.stream()
            .flatMap(first -> patterns.stream().map(other -> beside(first, other)))
            .toList();
  }

  private static String beside(String first, String other) {
    return "(" + first + ", " + other.replaceAll(" (\\w+)", " $1Too") + ")";
  }

  static List<Rule> rules() {
    return List.of(
        new Merge(
            "reductions",
            "r = reduce op1 a; s = reduce op2 b",
            "(r, s) = reduce both (pair (a, b))",
            TUPLED,
            List.of("reduce op a", "fold op z a")),
        new Merge(
            "scans",
            "u = scanL op1 a; v = scanL op2 b",
            "t = scanL both (pair (a, b)); u = proj1 t; v = proj2 t",
            TUPLED,
            List.of("scanL op a", "scanR op a")),
        new Merge(
            "maps",
            "u = map f a; v = map g b",
            "t = map (\\(x, y) -> (f x, g y)) (pair (a, b)); u = proj1 t; v = proj2 t",
            List.of(),
            List.of("map f a")));
  }

  @Override
  public List<String> examples() {
    return examples;
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    Expr.Call first = (Expr.Call) site.node();
    if (isDelayed(first, site)) {
      return Optional.empty();
    }
    List<Expr.Call> group =
        Siblings.of(site.place(), site.layout(), other -> belongs(other, first, site), MOST);
    return group.size() < 2 ? Optional.empty() : rewrite(() -> replacements(group, site));
  }

  private static boolean isDelayed(Expr.Call call, Site site) {
    return Terms.isCall(site.layout().placeOf(call).above().node(), Skeleton.DELAY);
  }

  /** One operator that must run in order would make all the others do so. */
  private static boolean belongs(Expr.Call other, Expr.Call first, Site site) {
    boolean alike = other.skeleton() == first.skeleton();
    if (!(alike || (reduces(other) && reduces(first)))
        || isDelayed(other, site)
        || !site.layout().extents().areEqual(arrayOf(first), arrayOf(other))) {
      return false;
    }
    if (!first.skeleton().combines()) {
      return true;
    }
    boolean parallel = isAssociative(first, site);
    return parallel == isAssociative(other, site) && (alike || parallel);
  }

  private static boolean reduces(Expr.Call call) {
    return call.skeleton() == Skeleton.REDUCE || call.skeleton() == Skeleton.FOLD;
  }

  private static boolean isAssociative(Expr.Call call, Site site) {
    Claim claim = new Claim(Law.ASSOCIATIVE, call.arguments().getFirst());
    return site.laws().decide(claim, site.layout()).holds();
  }

  private static Expr arrayOf(Expr.Call call) {
    return call.arguments().getLast();
  }

  private static List<Replacement> replacements(List<Expr.Call> group, Site site) {
    // Beside a reduce the arrays are not empty, so a fold can add its start value afterwards.
    Skeleton skeleton =
        group.stream().anyMatch(call -> call.skeleton() == Skeleton.REDUCE)
            ? Skeleton.REDUCE
            : group.getFirst().skeleton();
    Expr.Call first = group.getFirst();
    Span span = first.span();
    List<Pattern> parts = new ArrayList<>();
    List<Replacement> replacements = new ArrayList<>();
    Replacement pass = pass(skeleton, group, site);
    Binder whole = Binder.named("t", pass.term().type(), span);
    for (Expr.Call call : group) {
      if (reduces(call)) {
        parts.add(resultPattern(call, skeleton, site));
        replacements.add(result(call, skeleton, Terms.rebuild(parts.getLast(), call.span())));
      } else {
        Expr part =
            new Expr.Project(replacements.size(), new Expr.Variable(whole, span), call.span());
        replacements.add(new Replacement(call, part, Map.of()));
      }
    }
    Pattern pattern = reduces(first) ? new Pattern.Tuple(parts) : new Pattern.Name(whole);
    List<Binding> bindings = new ArrayList<>();
    Expr value = pass.term();
    if (value instanceof Expr.Let helpers) {
      bindings.addAll(helpers.bindings());
      value = helpers.body();
    }
    bindings.add(Terms.bind(Binding.Kind.EQUATION, pattern, value));
    Map<Binder, Expr> operands = new LinkedHashMap<>(pass.operands());
    operands.putAll(replacements.getFirst().operands());
    replacements.set(
        0, new Replacement(first, Terms.let(bindings, replacements.getFirst().term()), operands));
    return replacements;
  }

  /** The user's own names, where the reduction is a whole equation. */
  private static Pattern resultPattern(Expr.Call call, Skeleton merged, Site site) {
    Binding binding = site.layout().placeOf(call).binding();
    return binding != null
            && call.skeleton() == merged
            && binding.pattern().equals(Terms.withoutWildcards(binding.pattern(), call.span()))
        ? binding.pattern()
        : new Pattern.Name(Binder.named("total", call.type(), call.span()));
  }

  private static Replacement result(Expr.Call call, Skeleton merged, Expr total) {
    if (call.skeleton() == merged) {
      return new Replacement(call, total, Map.of());
    }
    List<Expr> given = call.arguments();
    return Snippet.of("op z total", "")
        .replacing(
            call,
            operands(List.of("op", "z", "total"), List.of(given.get(0), given.get(1), total)),
            call.type());
  }

  private static Map<String, Expr> operands(List<String> names, List<Expr> terms) {
    Map<String, Expr> operands = new LinkedHashMap<>();
    names.forEach(name -> operands.put(name, terms.get(operands.size())));
    return operands;
  }

  private static Replacement pass(Skeleton skeleton, List<Expr.Call> group, Site site) {
    Map<String, Expr> operands = new LinkedHashMap<>();
    List<Type> results = new ArrayList<>();
    for (Expr.Call call : group) {
      int number = results.size() + 1;
      operands.put("op" + number, call.arguments().getFirst());
      operands.put("start" + number, call.arguments().get(1));
      operands.put("xs" + number, arrayOf(call));
      results.add(reduces(call) ? call.type() : ((Type.Array) call.type()).element());
    }
    Expr.Call first = group.getFirst();
    Type tuple = new Type.Tuple(results);
    Type type = reduces(first) ? tuple : new Type.Array(((Type.Array) first.type()).rank(), tuple);
    boolean oneArray =
        group.stream().allMatch(c -> Equivalence.same(arrayOf(c), arrayOf(first), site.layout()));
    return text(skeleton, group.size(), oneArray).replacing(first, operands, type);
  }

  private static Snippet text(Skeleton skeleton, int count, boolean oneArray) {
    String arrays = "(pair " + tuple(count, oneArray ? "xs1" : "xs%1$d") + ")";
    if (skeleton == Skeleton.MAP) {
      return Snippet.of(
          oneArray
              ? "map (\\x -> " + tuple(count, "op%1$d x") + ") xs1"
              : "map (\\"
                  + tuple(count, "%2$c")
                  + " -> "
                  + tuple(count, "op%1$d %2$c")
                  + ") "
                  + arrays,
          "");
    }
    String name = count == 2 ? "both" : "each";
    String starts = skeleton == Skeleton.FOLD ? tuple(count, "start%1$d") : "";
    return Snippet.of(
        String.join(" ", skeleton.spelling(), name, starts, arrays),
        String.join(
            " ",
            name,
            tuple(count, "%2$c1"),
            tuple(count, "%2$c2"),
            "=",
            tuple(count, "op%1$d %2$c1 %2$c2")));
  }

  /** A tuple whose components follow a format of their number and their letter. */
  private static String tuple(int count, String component) {
    return IntStream.range(0, count)
        .mapToObj(at -> component.formatted(at + 1, (char) ('a' + at)))
        .collect(joining(", ", "(", ")"));
  }
}
