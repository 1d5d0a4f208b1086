package fan.language.check;

import static fan.language.check.OpenType.Scalar.BOOL;
import static fan.language.check.OpenType.Scalar.INT;
import static fan.language.check.OpenType.Tuple.INDEX_PAIR;
import static fan.language.check.OpenType.tuple;
import static fan.language.check.OpenType.vector;
import static java.util.stream.Collectors.joining;

import fan.language.source.Span;
import fan.language.tree.Expr;
import fan.language.tree.Notation;
import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import fan.language.tree.Substitution;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The type of each skeleton, made afresh for one use of it. */
final class SkeletonUse {
  /** What errors call the functions of a {@code divcon}. */
  private static final List<String> ROLES =
      List.of(
          "its test for a trivial problem",
          "its solving function",
          "its dividing function",
          "its combining function");

  private final Skeleton skeleton;
  private final Solver solver;
  private final Span span;
  private final List<OpenType> parameters = new ArrayList<>();
  private final Map<Integer, Function<Piece, Expr>> callbacks = new HashMap<>();
  private final OpenType estimated = Unknown.data();

  private SkeletonUse(Skeleton skeleton, Solver solver, Span span) {
    this.skeleton = skeleton;
    this.solver = solver;
    this.span = span;
  }

  static Typed of(Skeleton skeleton, Solver solver, Span span) {
    return new SkeletonUse(skeleton, solver, span).typed();
  }

  /** {@code using largestFirst}, for tasks that each start from a value of this type. */
  static Typed largestFirst(OpenType task, Solver solver, Span span) {
    SkeletonUse use = new SkeletonUse(Skeleton.USING_LARGEST_FIRST, solver, span);
    Unifier.unify(use.estimated, task);
    return use.typed();
  }

  private Typed typed() {
    OpenType result = signature();
    return new Typed(OpenType.function(parameters, result), span, () -> build(result));
  }

  /** Declares the parameters in order, and gives the result. */
  private OpenType signature() {
    OpenType i = Unknown.of(Kind.INDEX);
    OpenType a = Unknown.data();
    OpenType b = Unknown.data();
    OpenType state = Unknown.any();
    OpenType as = new OpenType.Array(i, a);
    OpenType bs = new OpenType.Array(i, b);
    OpenType blocks = new OpenType.Array(i, as);
    return switch (skeleton) {
      case MAP, FARM -> calls(b, a).takes(as).gives(bs);
      case PIPE -> {
        OpenType stages = Unknown.of(Kind.of(Form.FUNCTION, Form.TUPLE));
        Stages chain = new Stages(stages, a, b);
        callbacks.put(0, chain::fit);
        yield where(chain).takes(stages, as).gives(bs);
      }
      case DIVCON ->
          calls(BOOL, a).calls(b, a).calls(vector(a), a).calls(b, vector(b)).takes(a).gives(b);
      case USING_SEQ -> takes(a).gives(a);
      case USING_CHUNK -> takes(INT, a).gives(a);
      case USING_THRESHOLD -> takes(Unknown.of(Kind.NUMBER), a).gives(a);
      case USING_LARGEST_FIRST -> calls(Unknown.of(Kind.NUMBER), estimated).takes(a).gives(a);
      case MAP_INDEXED -> calls(b, i, a).takes(as).gives(bs);
      case REDUCE -> calls(a, a, a).takes(as).gives(a);
      case FOLD -> calls(state, state, a).takes(state, as).gives(state);
      case SCAN_LEFT, SCAN_RIGHT -> calls(a, a, a).takes(as).gives(as);
      case SCAN_FROM -> calls(b, b, a).takes(b, as).gives(bs);
      case EXPAND -> calls(vector(b), a).takes(as).gives(vector(b));
      case SCATTER -> takes(as, new OpenType.Array(Unknown.of(Kind.INDEX), tuple(i, a))).gives(as);
      case FILTER -> calls(BOOL, a).takes(vector(a)).gives(vector(a));
      case HISTOGRAM ->
          calls(b, b, a).takes(b, INT, new OpenType.Array(i, tuple(INT, a))).gives(vector(b));
      case SORT -> where(new Components(ScalarOp.LESS, a, span)).takes(vector(a)).gives(vector(a));
      case LOOP_WHILE, LOOP_REPEAT ->
          calls(BOOL, state).calls(state, state).takes(state).gives(state);
      case LOOP_FOR -> takes(tuple(INT, INT, INT)).calls(state, state).takes(state).gives(state);
      case LOOP_FOR_INDEXED ->
          takes(tuple(INT, INT, INT)).calls(state, INT, state).takes(state).gives(state);
      case APPEND -> takes(vector(a), vector(a)).gives(vector(a));
      case PAIR -> {
        OpenType arrays = Unknown.of(Kind.of(Form.TUPLE));
        Unifier.unify(a, Unknown.of(Kind.of(Form.TUPLE)));
        yield where(new Pairing(arrays, i, a, span)).takes(arrays).gives(as);
      }
      case COPY -> takes(i, a).gives(as);
      case IOTA -> takes(i).gives(new OpenType.Array(i, i));
      case SPLIT -> takes(i, as).gives(blocks);
      case JOIN -> takes(vector(vector(a))).gives(vector(a));
      case PART, PART_CLAMP -> takes(tuple(i, i), as).gives(blocks);
      case PART_FILL -> takes(a, tuple(i, i), as).gives(blocks);
      case REARRANGE -> calls(i, i).takes(as).gives(as);
      case TRANSPOSE -> where(new Transposition(i, a, span)).takes(as).gives(as);
      case ROWS -> takes(new OpenType.Array(INDEX_PAIR, a)).gives(vector(vector(a)));
      case GRID -> takes(vector(vector(a))).gives(new OpenType.Array(INDEX_PAIR, a));
      case REVERSE -> takes(vector(a)).gives(vector(a));
      case SLICE -> takes(INDEX_PAIR, vector(a)).gives(vector(a));
      case LENGTH -> takes(vector(a)).gives(INT);
      case DELAY -> takes(as).gives(as);
    };
  }

  private SkeletonUse takes(OpenType... types) {
    parameters.addAll(List.of(types));
    return this;
  }

  /** The next parameter is a function, which the skeleton calls with these arguments. */
  private SkeletonUse calls(OpenType result, OpenType... arguments) {
    Callback callback =
        new Callback(
            List.of(arguments),
            result,
            skeleton == Skeleton.DIVCON ? ROLES.get(parameters.size()) : "its function");
    callbacks.put(parameters.size(), callback::fit);
    return where(callback.application).takes(callback.function);
  }

  private SkeletonUse where(Goal goal) {
    solver.post(goal);
    return this;
  }

  private OpenType gives(OpenType result) {
    return result;
  }

  private Piece build(OpenType result) {
    List<Type> types = parameters.stream().map(OpenType::close).toList();
    Piece.Expansion call =
        (operands, at) -> {
          List<Expr> arguments = new ArrayList<>();
          for (Piece operand : operands) {
            arguments.add(callbacks.getOrDefault(arguments.size(), Piece::expr).apply(operand));
          }
          return new Piece.Plain(new Expr.Call(skeleton, arguments, result.close(), at));
        };
    return new Piece.Shorthand(List.of(), types, call, Notation.POINT_FREE, span);
  }

  /** The functions of a {@code pipe}, each of which takes what the one before it gives. */
  private final class Stages implements Goal {
    private final OpenType functions;
    private final OpenType first;
    private final OpenType last;
    private final List<Callback> calls = new ArrayList<>();

    Stages(OpenType functions, OpenType first, OpenType last) {
      this.functions = functions;
      this.first = first;
      this.last = last;
    }

    @Override
    public boolean attempt(Solver solver) {
      if (functions.known() instanceof Unknown && !functions.isSurelyFunction()) {
        return false;
      }
      List<OpenType> stages =
          functions.known() instanceof OpenType.Tuple tuple
              ? tuple.components()
              : List.of(functions);
      OpenType given = first;
      for (OpenType stage : stages) {
        Callback call =
            new Callback(
                List.of(given),
                calls.size() + 1 < stages.size() ? Unknown.data() : last,
                "stage " + (calls.size() + 1));
        calls.add(call);
        if (solver.expect(call.function, stage, "stage " + calls.size() + " of `pipe`", span)) {
          solver.post(call.application);
        }
        given = call.result;
      }
      return true;
    }

    Expr fit(Piece piece) {
      if (calls.size() == 1) {
        return calls.getFirst().fit(piece);
      }
      Expr all = piece.expr();
      if (calls.stream().allMatch(call -> call.application.reading() instanceof Reading.Ordinary)) {
        return all;
      }
      List<Expr> fitted = new ArrayList<>();
      for (Callback call : calls) {
        Expr stage =
            all instanceof Expr.Tuple tuple
                ? tuple.components().get(fitted.size())
                : new Expr.Project(fitted.size(), Substitution.copy(all), span);
        fitted.add(call.fit(new Piece.Plain(stage)));
      }
      return new Expr.Tuple(fitted, all.span());
    }

    @Override
    public void guess() {
      Unifier.unify(
          functions,
          functions.mayBe(Form.FUNCTION)
              ? Unknown.of(Kind.FUNCTION)
              : OpenType.tuple(Unknown.any(), Unknown.any()));
    }

    @Override
    public List<OpenType> types() {
      return List.of(functions);
    }

    @Override
    public int guessOrder() {
      return Integer.MAX_VALUE;
    }
  }

  /** A function that the skeleton is given, and the call that the skeleton makes of it. */
  private final class Callback implements Application.Blame {
    private final OpenType function = Unknown.of(Kind.FUNCTION);
    private final List<OpenType> arguments;
    private final OpenType result;
    private final String name;
    private final Application application;

    Callback(List<OpenType> arguments, OpenType result, String name) {
      this.name = name;
      this.arguments = arguments;
      this.result = result;
      this.application = new Application(function, arguments, result, this);
    }

    Expr fit(Piece piece) {
      return application
          .reading()
          .fit(piece, arguments.stream().map(OpenType::close).toList(), span);
    }

    @Override
    public void notAFunction(Solver solver, int argumentsTaken) {
      wrongCount(argumentsTaken);
    }

    @Override
    public void wrongArgument(Solver solver, int position, OpenType needed) {
      OpenType given = arguments.get(position);
      complain(
          "gives %s %s, but the function needs %s%s"
              .formatted(
                  name,
                  TypeWords.describe(given),
                  TypeWords.describe(needed),
                  TypeWords.advice(needed, given)));
    }

    @Override
    public void wrongResult(Solver solver, OpenType actual) {
      if (actual.arity() > 0 && !result.mayBe(Form.FUNCTION)) {
        wrongCount(arguments.size() + actual.arity());
        return;
      }
      complain(
          "needs %s to give %s, but it gives %s%s"
              .formatted(
                  name,
                  TypeWords.describe(result),
                  TypeWords.describe(actual),
                  skeleton == Skeleton.REDUCE
                      ? "; `fold` takes an accumulator of another type"
                      : name.equals(ROLES.get(2))
                          ? "; write the parts as `[a, b]`, where they may differ in size"
                          : TypeWords.advice(result, actual)));
    }

    private void wrongCount(int taken) {
      complain(
          "gives %s %s (%s), but the function takes %d"
              .formatted(
                  name,
                  CallBlame.count(arguments.size()),
                  arguments.stream().map(TypeWords::describe).collect(joining(", then ")),
                  taken));
    }

    private void complain(String message) {
      solver.typeError(span, "`" + skeleton.spelling() + "` " + message);
    }
  }
}
