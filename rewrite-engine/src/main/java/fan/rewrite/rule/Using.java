package fan.rewrite.rule;

import fan.language.check.Checker;
import fan.language.parse.Parser;
import fan.language.source.Diagnostics;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.source.Span;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Skeleton;
import fan.language.tree.Substitution;
import fan.language.tree.Type;
import fan.rewrite.term.Place;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The step that gives an equation or a function a strategy, in place of any of that kind. Its name
 * is the strategy as it is written, such as {@code using chunk 64}; {@code using none} takes all
 * off.
 */
public final class Using implements Rule {
  private static final String NONE = "using none";

  private static final List<Template> PATTERNS =
      Stream.concat(
              Arrays.stream(Skeleton.values())
                  .filter(each -> each.role() != Skeleton.Role.ARRANGING)
                  .map(each -> node(new Label(each.spelling(), each.arity()))),
              Stream.of(1, 2, 3, 4, 5, 6).map(arguments -> node(Label.application(arguments))))
          .toList();

  private final String name;
  private final @Nullable Skeleton strategy;
  private final @Nullable Term argument;

  private Using(String name, @Nullable Skeleton strategy, @Nullable Term argument) {
    this.name = name;
    this.strategy = strategy;
    this.argument = argument;
  }

  private static Template node(Label label) {
    List<Template> children = new ArrayList<>();
    while (children.size() < label.arity()) {
      children.add(new Template.Hole("a" + children.size(), List.of()));
    }
    return new Template.Node(label, children);
  }

  static boolean isNamedBy(String name) {
    return name.equals("using") || name.startsWith("using ");
  }

  static Using parse(String text, @Nullable Span place) {
    String name = text.strip().replaceAll("\\s+", " ");
    if (name.equals(NONE)) {
      return new Using(name, null, null);
    }
    Diagnostics faults = new Diagnostics();
    Term term = Parser.parseTerm(new Source("strategy", "e " + name).whole(), faults);
    if (faults.hasErrors()) {
      throw new FanException(place, faults.all().getFirst().message());
    }
    if (!(term instanceof Term.Apply(Term.Name head, List<Term> arguments, _)
        && Skeleton.isStrategy(head.text())
        && arguments.getLast() instanceof Term.Name)) {
      throw new FanException(
          place,
          "one strategy must follow `using`: `seq`, `chunk k`, `threshold c`, `largestFirst estimate` or `none`");
    }
    return new Using(
        name,
        Skeleton.spelt(head.text()).orElseThrow(),
        arguments.size() > 1 ? arguments.getFirst() : null);
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    Expr old = site.node();
    if (!isWholeValue(site.place()) || !old.type().isData()) {
      return Optional.empty();
    }
    List<Expr.Call> all = new ArrayList<>();
    Expr governed = old;
    for (;
        governed instanceof Expr.Call call && call.skeleton().role() == Skeleton.Role.STRATEGY;
        governed = call.arguments().getLast()) {
      all.addFirst(call);
    }
    if (strategy == null && all.isEmpty()) {
      return Optional.of(new Proposal.Refusal("it has no strategy"));
    }
    Binder hole = Binder.generated("e", old.type(), old.span());
    Expr term = new Expr.Variable(hole, old.span());
    for (Expr.Call other : strategy == null ? List.<Expr.Call>of() : all) {
      if (other.skeleton() != strategy) {
        term =
            under(
                other.skeleton(),
                other.arguments().size() == 1
                    ? null
                    : Substitution.copy(other.arguments().getFirst()),
                term);
      }
    }
    try {
      term =
          strategy == null
              ? term
              : under(strategy, argument == null ? null : typed(argument, governed, site), term);
    } catch (FanException e) {
      return Optional.of(new Proposal.Refusal(e.diagnostics().getFirst().message()));
    }
    Replacement replacement = new Replacement(old, term, Map.of(hole, governed));
    return Optional.of(new Proposal.Rewrite(List.of(), () -> List.of(replacement)));
  }

  private static boolean isWholeValue(Place place) {
    Place above = place.above();
    boolean isBody =
        above.node() instanceof Expr.Lambda
            || (above.node() instanceof Expr.Let && place.binding() == null);
    return above.holdsUnits() || (isBody && isWholeValue(above));
  }

  private static Expr under(Skeleton strategy, @Nullable Expr given, Expr governed) {
    return new Expr.Call(
        strategy,
        given == null ? List.of(governed) : List.of(given, governed),
        governed.type(),
        governed.span());
  }

  /** The checker types it as part of a strategy on a stand-in. It may read the inputs and sizes. */
  private Expr typed(Term given, Expr governed, Site site) {
    Map<String, Binder> variables = new HashMap<>();
    if (site.place().isInside(site.layout().placeOf(site.program().body()))) {
      site.program().header().inputs().forEach(port -> variables.put(port.name(), port.binder()));
      site.program().header().inputSizes().forEach(size -> variables.put(size.name(), size));
    }
    Span at = governed.span();
    Term standIn = new Term.Name("the value", at);
    Type type = governed.type();
    if (strategy == Skeleton.USING_LARGEST_FIRST) {
      type = tasksOf(governed);
      Term any = new Term.Lambda(List.of(new Target.Wildcard(at)), new Term.Truth(true, at), at);
      standIn = new Term.Apply(new Term.Name("farm", at), List.of(any, standIn), at);
      variables.remove("farm");
    }
    variables.put("the value", Binder.generated("e", type, at));
    Term whole =
        new Term.Apply(
            new Term.Name(Objects.requireNonNull(strategy).spelling(), at),
            List.of(given, standIn),
            at);
    return ((Expr.Call) Checker.instantiate(whole, List.of(), variables, null, at))
        .arguments()
        .getFirst();
  }

  /** The type of an array of what its tasks start from. */
  private static Type tasksOf(Expr governed) {
    if (governed instanceof Expr.Call call && call.skeleton() == Skeleton.DIVCON) {
      return new Type.Array(1, call.arguments().getLast().type());
    }
    if (governed instanceof Expr.Call call
        && List.of(Skeleton.FARM, Skeleton.MAP, Skeleton.MAP_INDEXED).contains(call.skeleton())) {
      return call.arguments().getLast().type();
    }
    throw new FanException(null, "only the tasks of a `farm`, a `map` or a `divcon` have an order");
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String family() {
    return "Tasks";
  }

  @Override
  public String purpose() {
    return "The same work is shared out in another way";
  }

  @Override
  public Boxes boxes() {
    return new Boxes(
        "e",
        strategy == null ? "e" : "e " + name,
        List.of("e is a whole equation that runs a skeleton"),
        List.of());
  }

  @Override
  public List<Template> patterns() {
    return PATTERNS;
  }
}
