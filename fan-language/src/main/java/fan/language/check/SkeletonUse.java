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
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The type of each skeleton, made afresh for one use of it. */
final class SkeletonUse {
  private final Skeleton skeleton;
  private final Solver solver;
  private final Span span;
  private final List<OpenType> parameters = new ArrayList<>();
  private final Map<Integer, Callback> callbacks = new HashMap<>();

  private SkeletonUse(Skeleton skeleton, Solver solver, Span span) {
    this.skeleton = skeleton;
    this.solver = solver;
    this.span = span;
  }

  static Typed of(Skeleton skeleton, Solver solver, Span span) {
    SkeletonUse use = new SkeletonUse(skeleton, solver, span);
    OpenType result = use.signature();
    return new Typed(OpenType.function(use.parameters, result), span, () -> use.build(result));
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
      case MAP -> calls(b, a).takes(as).gives(bs);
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
    Callback callback = new Callback(List.of(arguments), result);
    callbacks.put(parameters.size(), callback);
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
            Callback callback = callbacks.get(arguments.size());
            arguments.add(callback == null ? operand.expr() : callback.fit(operand));
          }
          return new Piece.Plain(new Expr.Call(skeleton, arguments, result.close(), at));
        };
    return new Piece.Shorthand(List.of(), types, call, Notation.POINT_FREE, span);
  }

  /** A function that the skeleton is given, and the call that the skeleton makes of it. */
  private final class Callback implements Application.Blame {
    private final OpenType function = Unknown.of(Kind.FUNCTION);
    private final List<OpenType> arguments;
    private final OpenType result;
    private final Application application;

    Callback(List<OpenType> arguments, OpenType result) {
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
          "gives its function %s, but the function needs %s%s"
              .formatted(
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
          "needs its function to give %s, but it gives %s%s"
              .formatted(
                  TypeWords.describe(result),
                  TypeWords.describe(actual),
                  skeleton == Skeleton.REDUCE
                      ? "; `fold` takes an accumulator of another type"
                      : TypeWords.advice(result, actual)));
    }

    private void wrongCount(int taken) {
      complain(
          "gives its function %s (%s), but the function takes %d"
              .formatted(
                  CallBlame.count(arguments.size()),
                  arguments.stream().map(TypeWords::describe).collect(joining(", then ")),
                  taken));
    }

    private void complain(String message) {
      solver.typeError(span, "`" + skeleton.spelling() + "` " + message);
    }
  }
}
