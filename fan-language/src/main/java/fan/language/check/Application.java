package fan.language.check;

import fan.language.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function meets its arguments. Where ordinary application has no type, one tuple may serve
 * several parameters, or several arguments one tuple; this goal waits until it can tell which.
 */
final class Application implements Goal {
  /** Words the errors, which differ between a call in the text and one that a skeleton makes. */
  interface Blame {
    void notAFunction(Solver solver, int argumentsTaken);

    void wrongArgument(Solver solver, int position, OpenType needed);

    void wrongResult(Solver solver, OpenType actual);
  }

  /** A reading, with the argument types that it takes as given and those that it passes on. */
  private record Candidate(
      Reading reading, List<OpenType> given, List<OpenType> passed, boolean evident) {}

  private final List<OpenType> arguments;
  private final OpenType result;
  private final Blame blame;
  private OpenType function;
  private int taken;
  private boolean guessing;
  private Reading reading = new Reading.Ordinary();

  Application(OpenType function, List<OpenType> arguments, OpenType result, Blame blame) {
    this.function = function;
    this.arguments = arguments;
    this.result = result;
    this.blame = blame;
  }

  /** Posts the goal for a call that stands in the text; {@code callee} names it in errors. */
  static Application post(
      Solver solver,
      String callee,
      Typed function,
      List<Typed> arguments,
      OpenType result,
      Span span) {
    Application goal =
        new Application(
            function.type(),
            arguments.stream().map(Typed::type).toList(),
            result,
            new CallBlame(callee, function, arguments, result, span));
    solver.post(goal);
    return goal;
  }

  Reading reading() {
    return reading;
  }

  Piece apply(Piece callee, List<Piece> given, Span span) {
    return reading.apply(callee, given, span);
  }

  @Override
  public boolean attempt(Solver solver) {
    while (taken < arguments.size()) {
      if (!Unifier.unify(function, Unknown.of(Kind.FUNCTION))) {
        blame.notAFunction(solver, taken);
        return true;
      }
      Candidate chosen = function.known() instanceof Unknown ? null : choose();
      guessing = false;
      if (chosen == null) {
        return false;
      }
      if (!(chosen.reading() instanceof Reading.Ordinary)) {
        reading = chosen.reading();
        return Unifier.unify(actual(), shapeOf(chosen));
      }
      if (!takeOrdinarily(solver)) {
        return true;
      }
    }
    if (!Unifier.unify(function, result)) {
      blame.wrongResult(solver, function);
    }
    return true;
  }

  /** Gives the function as many arguments as it is known to take. */
  private boolean takeOrdinarily(Solver solver) {
    for (int left = function.arity(); left > 0 && taken < arguments.size(); left--) {
      OpenType.Function next = (OpenType.Function) function.known();
      if (!Unifier.unify(next.parameter(), arguments.get(taken))) {
        blame.wrongArgument(solver, taken, next.parameter());
        return false;
      }
      function = next.result();
      taken++;
    }
    return true;
  }

  /**
   * Null while it is too early to tell. With no reading at all, the ordinary one gives the error.
   */
  private @Nullable Candidate choose() {
    List<OpenType> rest = rest();
    Candidate ordinary = new Candidate(new Reading.Ordinary(), rest, rest, true);
    boolean ordinaryFits = fits(ordinary);
    int arity = function.arity();
    if (ordinaryFits
        && (arity == rest.size() || (arity > rest.size() && result.isSurelyFunction()))) {
      return ordinary;
    }
    List<Candidate> others = otherReadings(rest, arity).stream().filter(this::fits).toList();
    if (others.isEmpty()) {
      return ordinary;
    }
    if (!ordinaryFits && others.size() == 1) {
      return others.getFirst();
    }
    // By now anything that is ever applied is known to be a function, so the rest is likely data.
    return guessing
        ? others.stream()
            .filter(Candidate::evident)
            .findFirst()
            .orElse(ordinaryFits ? ordinary : others.getFirst())
        : null;
  }

  /** Those that change the later arguments come first. */
  private List<Candidate> otherReadings(List<OpenType> rest, int arity) {
    List<Candidate> candidates = new ArrayList<>();
    OpenType remaining = function;
    for (int at = 0; at < Math.min(arity, rest.size()); at++) {
      OpenType.Function next = (OpenType.Function) remaining.known();
      OpenType argument = rest.get(at);
      boolean isTuple = argument.known() instanceof OpenType.Tuple;
      // A value of unknown type is read as a tuple only where it would complete the call.
      int least = isTuple ? 2 : Math.max(2, arity - at);
      boolean spreads = isTuple || (argument.mayBe(Form.TUPLE) && at == rest.size() - 1);
      for (int width = least; spreads && width <= arity - at; width++) {
        List<OpenType> parts = Stream.generate(Unknown::any).limit(width).toList();
        candidates.add(
            new Candidate(
                new Reading.Spread(taken + at, width),
                Reading.splice(rest, at, List.of(new OpenType.Tuple(parts))),
                Reading.splice(rest, at, parts),
                isTuple));
      }
      boolean takesTuple = !next.parameter().mayBe(Form.INT);
      // A parameter of any type gathers only if the function could not take more arguments.
      boolean gathers =
          next.parameter().mayBe(Form.TUPLE) && (takesTuple || !next.result().mayBe(Form.FUNCTION));
      for (int width = 2; gathers && width <= rest.size() - at; width++) {
        candidates.add(
            new Candidate(
                new Reading.Gather(taken + at, width),
                rest,
                Reading.group(rest, at, width, OpenType.Tuple::new),
                takesTuple));
      }
      remaining = next.result();
    }
    return candidates.reversed();
  }

  private boolean fits(Candidate candidate) {
    return Unifier.couldUnify(actual(), shapeOf(candidate));
  }

  private OpenType actual() {
    return OpenType.tuple(new OpenType.Tuple(rest()), function);
  }

  private OpenType shapeOf(Candidate candidate) {
    return OpenType.tuple(
        new OpenType.Tuple(candidate.given()), OpenType.function(candidate.passed(), result));
  }

  private List<OpenType> rest() {
    return arguments.subList(taken, arguments.size());
  }

  @Override
  public void guess() {
    guessing = true;
    Unifier.unify(function, new OpenType.Function(Unknown.any(), Unknown.any()));
  }

  @Override
  public List<OpenType> types() {
    return List.of(actual(), result);
  }

  /** A function that is still unknown may be supplied by any other guess, so it comes late. */
  @Override
  public int guessOrder() {
    return function.known() instanceof Unknown ? Integer.MAX_VALUE - 1 : 0;
  }
}
