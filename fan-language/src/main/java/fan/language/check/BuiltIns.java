package fan.language.check;

import fan.language.source.Span;
import fan.language.tree.Expr;
import fan.language.tree.Notation;
import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names that every program knows, each typed afresh at every use. */
public final class BuiltIns {
  private static final Pattern PROJECTION = Pattern.compile("proj[1-9][0-9]{0,2}");
  private static final Map<String, BiFunction<Solver, Span, Typed>> TABLE = table();

  private BuiltIns() {}

  /**
   * The built-in functions, skeletons and constants that are spelt in letters, in alphabetical
   * order.
   */
  public static List<String> names() {
    List<String> names = new ArrayList<>(TABLE.keySet());
    names.removeIf(name -> !Character.isLetter(name.charAt(0)) || name.contains(" "));
    names.addAll(List.of("proj1", "proj2", "proj3"));
    Collections.sort(names);
    return names;
  }

  static @Nullable Typed use(String name, Solver solver, Span span) {
    var row = TABLE.get(name);
    if (row != null) {
      return row.apply(solver, span);
    }
    if (!PROJECTION.matcher(name).matches()) {
      return null;
    }
    int component = Integer.parseInt(name.substring("proj".length())) - 1;
    OpenType operand = Unknown.of(Kind.of(Form.TUPLE, Form.ARRAY));
    OpenType result = Unknown.any();
    solver.post(new Projection(component, operand, result, span));
    return projection(component, operand, result, Notation.PLAIN, span);
  }

  private static Map<String, BiFunction<Solver, Span, Typed>> table() {
    Map<String, BiFunction<Solver, Span, Typed>> table = new HashMap<>();
    for (Skeleton skeleton : Skeleton.values()) {
      table.put(skeleton.spelling(), (solver, span) -> SkeletonUse.of(skeleton, solver, span));
    }
    for (ScalarOp op : ScalarOp.values()) {
      table.put(op.spelling(), (solver, span) -> operation(op, solver, span));
    }
    table.put("fst", (_, span) -> pairAccessor(0, span));
    table.put("snd", (_, span) -> pairAccessor(1, span));
    table.put(".", BuiltIns::composition);
    table.put("pi", (_, span) -> constant("pi", Math.PI, span));
    table.put("infinity", (_, span) -> constant("infinity", Double.POSITIVE_INFINITY, span));
    return table;
  }

  static Typed operation(ScalarOp op, Solver solver, Span span) {
    OpenType first;
    OpenType second;
    OpenType result;
    if (op.isElementwise()) {
      Kind operand = Kind.SCALAR.or(Form.ARRAY).orTuplesFor(op);
      first = Unknown.of(operand);
      second = op.arity() == 1 ? first : Unknown.of(operand);
      result = op.arity() == 1 ? first : Unknown.of(operand);
      solver.post(new Arithmetic(op, first, second, result, op.arity() == 1, 0, span));
    } else {
      first = Unknown.of(Kind.of(op.domain()).orTuplesFor(op));
      solver.post(new Components(op, first, span));
      second = fixedOr(op.fixedSecond(), first);
      result = fixedOr(op.fixedResult(), first);
    }
    List<OpenType> operands = List.of(first, second).subList(0, op.arity());
    return new Typed(
        OpenType.function(operands, result),
        span,
        () -> Elementwise.function(op, operands.stream().map(OpenType::close).toList(), span));
  }

  private static Typed constant(String name, double value, Span span) {
    long bits = Double.doubleToRawLongBits(value);
    return Typed.of(
        OpenType.of(Type.Scalar.REAL),
        span,
        () -> new Expr.Literal(Type.Scalar.REAL, bits, name, span));
  }

  private static OpenType fixedOr(Type.@Nullable Scalar fixed, OpenType otherwise) {
    return fixed == null ? otherwise : new OpenType.Scalar(fixed);
  }

  private static Typed pairAccessor(int component, Span span) {
    List<OpenType> parts = List.of(Unknown.any(), Unknown.any());
    return projection(
        component, new OpenType.Tuple(parts), parts.get(component), Notation.PAIR_ACCESSOR, span);
  }

  private static Typed projection(
      int component, OpenType operand, OpenType result, Notation notation, Span span) {
    Piece.Expansion project =
        (all, at) ->
            new Piece.Plain(new Expr.Project(component, all.getFirst().expr(), notation, at));
    return shorthand(List.of(operand), result, project, Notation.POINT_FREE, span);
  }

  /** {@code (.) f g x = f (g x)}, where either call may take a tuple for several parameters. */
  private static Typed composition(Solver solver, Span span) {
    Typed outer = Typed.opaque(Unknown.of(Kind.FUNCTION), span);
    Typed inner = Typed.opaque(Unknown.of(Kind.FUNCTION), span);
    Typed argument = Typed.opaque(Unknown.any(), span);
    Typed between = Typed.opaque(Unknown.any(), span);
    OpenType result = Unknown.any();
    Application first =
        Application.post(
            solver, "the right side of `.`", inner, List.of(argument), between.type(), span);
    Application second =
        Application.post(solver, "the left side of `.`", outer, List.of(between), result, span);
    Piece.Expansion compose =
        (all, at) ->
            second.apply(all.get(0), List.of(first.apply(all.get(1), all.subList(2, 3), at)), at);
    List<OpenType> parameters = List.of(outer.type(), inner.type(), argument.type());
    return shorthand(parameters, result, compose, Notation.COMPOSITION, span);
  }

  private static Typed shorthand(
      List<OpenType> parameters,
      OpenType result,
      Piece.Expansion expansion,
      Notation notation,
      Span span) {
    return new Typed(
        OpenType.function(parameters, result),
        span,
        () -> {
          List<Type> types = parameters.stream().map(OpenType::close).toList();
          return new Piece.Shorthand(List.of(), types, expansion, notation, span);
        });
  }
}
