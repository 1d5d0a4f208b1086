package fan.cost;

import static java.util.stream.Collectors.joining;

import fan.cost.formula.Quantity;
import fan.cost.formula.Symbol;
import fan.cost.formula.Symbol.Kind;
import fan.cost.machine.Machine;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.tree.Program;
import fan.plan.Procedure;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Names the numbers that a program's text leaves open, and gives each the user's value or a
 * default. Names and defaults come from the text as it was written, so no rewrite changes them.
 */
final class Unknowns {
  /** A large size, by the number of dimensions of the arrays that it is a size of. */
  private static final double[] LARGE = {1e7, 4000, 250, 60};

  private static final double TRIPS = 100;
  private static final double YIELD = 0.5;
  private static final double UNEVEN = 1.5;
  private static final double ARGUMENT = 20;

  private final Machine machine;
  private final Sizes sizes;
  private final Program program;
  private final SizeRanks ranks;
  private final Shares shares;
  private final SortedMap<Symbol, Estimate.Value> values = new TreeMap<>();
  private final Set<Symbol> inputs = new TreeSet<>();
  private final Set<String> names = new TreeSet<>();
  private final Map<Span, Countable> countable = new HashMap<>();

  Unknowns(Machine machine, Sizes sizes, Program program) {
    this.machine = machine;
    this.sizes = sizes;
    this.program = program;
    this.ranks = SizeRanks.of(program.header().written());
    this.shares = new Shares(machine.settings());
  }

  Shares shares() {
    return shares;
  }

  /** A size from the header, or an Int input. One named like a machine parameter gets a prime. */
  Quantity input(String name) {
    int rank = ranks.rankOf(name);
    double large = rank == 0 ? TRIPS : LARGE[Math.min(rank, LARGE.length) - 1];
    boolean clashes = machine.model().parameter(name).isPresent();
    Symbol symbol = new Symbol(clashes ? name + "'" : name, Kind.SIZE);
    inputs.add(symbol);
    return named(symbol, name, large);
  }

  /** Whether its true value may be far above the one that it is given, even in a real run. */
  boolean isGuessed(Symbol symbol) {
    Estimate.Value value = values.get(symbol);
    return symbol.kind().belongsToProgram()
        && symbol.kind() != Kind.YIELD
        && !inputs.contains(symbol)
        && (value == null || !value.given());
  }

  Quantity trips(Span loop) {
    return countable(loop, ofFamily("trips", loop, Kind.TRIPS, TRIPS));
  }

  Quantity yieldOf(Span filter) {
    return countable(filter, ofFamily("yield", filter, Kind.YIELD, YIELD));
  }

  /** How many times the mean of a loop's trips its lanes make, as they wait for the slowest. */
  Quantity unevenOf(Span loop) {
    Quantity uneven = ofFamily("uneven", loop, Kind.TRIPS, UNEVEN);
    countable.put(loop, new Countable.Mean(symbolOf(trips(loop)), symbolOf(uneven)));
    return uneven;
  }

  /** That of an array which a skeleton makes to a length that depends on data. */
  Quantity lengthOf(Span skeleton) {
    return countable(skeleton, size(skeleton));
  }

  /** A size that depends on data. */
  Quantity size(Span array) {
    return ofFamily("size", array, Kind.SIZE, TRIPS);
  }

  /** An Int that depends on data, and that a function recurs on. */
  Quantity argumentOf(String function) {
    return named(new Symbol("arg_" + function, Kind.SIZE), "arg", ARGUMENT);
  }

  /** A run can find {@link #argumentOf} from the calls that it makes, which these bound. */
  void countArgument(Procedure function, Quantity calls) {
    Symbol argument = new Symbol("arg_" + function.name(), Kind.SIZE);
    if (calls.symbols().containsKey(argument)) {
      countable.putIfAbsent(function.source().span(), new Countable.Argument(argument, calls));
    }
  }

  /**
   * The cost of a recursion that has no bound.
   *
   * @param body the cost of one call whose arrays are this share of the first call's
   * @param inner see {@link Countable.Recursion}
   */
  Quantity ofAllCalls(Procedure function, UnaryOperator<Quantity> body, boolean inner) {
    Quantity calls = named(new Symbol("calls_" + function.name(), Kind.TRIPS), "calls", TRIPS);
    Symbol part = new Symbol("part_" + function.name(), Kind.SHARE);
    boolean hasParts =
        function.body().parameters().stream().anyMatch(Value::isArray)
            && body.apply(Quantity.of(part, 1)).symbols().containsKey(part);
    countable.putIfAbsent(
        function.source().span(),
        new Countable.Recursion(symbolOf(calls), hasParts ? part : null, inner));
    return calls.times(body.apply(hasParts ? named(part, "part", 1) : Quantity.ONE));
  }

  private Quantity countable(Span place, Quantity name) {
    countable.putIfAbsent(place, new Countable.Mean(symbolOf(name), null));
    return name;
  }

  private static Symbol symbolOf(Quantity name) {
    return name.symbols().firstKey();
  }

  /** By the place of the loop, the filter, the array or the function. */
  Map<Span, Countable> countable() {
    return countable;
  }

  /** The scalar operations in a function with no body. */
  Quantity workOf(String extern) {
    String name = "t_" + extern;
    boolean clashes = machine.model().parameter(name).isPresent();
    Symbol symbol = new Symbol(clashes ? name + "'" : name, Kind.WORK);
    return named(symbol, symbol.name(), 1);
  }

  private Quantity ofFamily(String family, Span place, Kind kind, double otherwise) {
    String owner =
        definitionAt(place, program.written().declarations()).orElse("line" + place.line());
    return named(new Symbol(family + "_" + owner, kind), family, otherwise);
  }

  private static Optional<String> definitionAt(Span place, List<? extends Declaration> among) {
    for (Declaration declaration : among) {
      Optional<String> found =
          switch (declaration) {
            case Declaration.Equation equation when equation.span().contains(place) ->
                Optional.of(equation.target().names().stream().map(Target.Name::text))
                    .map(targets -> targets.collect(joining("_")))
                    .filter(name -> !name.isEmpty());
            case Declaration.Program inner ->
                definitionAt(place, inner.body()).or(() -> definitionAt(place, inner.where()));
            case Declaration.Import imported when imported.file() != null ->
                definitionAt(place, imported.file().declarations());
            default -> Optional.empty();
          };
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  /** A value given under the symbol's own name wins over one given under its alias. */
  private Quantity named(Symbol symbol, String alias, double otherwise) {
    names.add(symbol.name());
    names.add(alias);
    Double own = given(symbol.name());
    Double given = own != null ? own : given(alias);
    double value = given != null ? given : otherwise;
    values.put(symbol, new Estimate.Value(symbol, value, given != null));
    return Quantity.of(symbol, value);
  }

  private @Nullable Double given(String name) {
    return machine.settings().getOrDefault(name, sizes.values().get(name));
  }

  /** Every symbol that has been asked for. */
  List<Estimate.Value> values() {
    return new ArrayList<>(values.values());
  }

  /** Every name under which a value would have been used. */
  Set<String> names() {
    Set<String> all = new TreeSet<>(names);
    all.addAll(ranks.inHeader().keySet());
    shares.asked().keySet().stream().filter(shares::isGiven).forEach(all::add);
    return all;
  }

  boolean isSize(String name) {
    return ranks.rankOf(name) > 0;
  }
}
