package fan.language.check;

import fan.language.source.Span;
import fan.language.tree.Expr;
import fan.language.tree.Notation;
import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import java.util.List;

/** Builds a scalar operation, under the maps that it stands for where its operands are arrays. */
final class Elementwise {
  private Elementwise() {}

  /** The operation as a function of operands of these types. */
  static Piece function(ScalarOp op, List<Type> operands, Span span) {
    Piece.Expansion expansion = (all, at) -> new Piece.Plain(apply(op, Piece.exprs(all), at));
    return new Piece.Shorthand(List.of(), operands, expansion, Notation.POINT_FREE, span);
  }

  /** {@code (f `op`)} or {@code (`op` f)}: a function of the operand that is still missing. */
  static Piece section(
      Piece operator, Piece operand, boolean onLeft, Type missing, Reading reading, Span span) {
    Piece.Expansion expansion =
        (all, at) -> {
          List<Piece> operands = all.subList(1, 3);
          return reading.apply(all.getFirst(), onLeft ? operands : operands.reversed(), at);
        };
    return new Piece.Shorthand(
        List.of(operator, operand), List.of(missing), expansion, Notation.POINT_FREE, span);
  }

  static Expr apply(ScalarOp op, List<Expr> operands, Span span) {
    List<Expr> arrays = operands.stream().filter(e -> e.type() instanceof Type.Array).toList();
    if (arrays.isEmpty()) {
      return operands.getFirst().type() instanceof Type.Tuple tuple
          ? new Expr.Apply(TupleOperations.function(op, tuple, span), operands, span)
          : new Expr.Operation(op, operands, span);
    }
    List<Type> elements = operands.stream().map(operand -> elementOf(operand.type())).toList();
    Piece onElements = function(op, elements, span);
    int rank = ((Type.Array) arrays.getFirst().type()).rank();
    Expr source = arrays.getFirst();
    Expr function;
    if (arrays.size() == 2) {
      Type pair = new Type.Tuple(elements);
      List<Expr> both = List.of(new Expr.Tuple(arrays, span));
      source = new Expr.Call(Skeleton.PAIR, both, new Type.Array(rank, pair), span);
      function = new Reading.Spread(0, 2).fit(onElements, List.of(pair), span);
    } else if (operands.size() == 2) {
      boolean scalarOnLeft = !(operands.getFirst().type() instanceof Type.Array);
      Piece scalar = new Piece.Plain(operands.get(scalarOnLeft ? 0 : 1));
      Type element = elementOf(source.type());
      function =
          section(onElements, scalar, scalarOnLeft, element, new Reading.Ordinary(), span).expr();
    } else {
      function = onElements.expr();
    }
    Type result = new Type.Array(rank, function.type().resultAfter(1));
    return new Expr.Call(
        Skeleton.MAP, List.of(function, source), result, Notation.ELEMENTWISE, span);
  }

  private static Type elementOf(Type type) {
    return type instanceof Type.Array array ? array.element() : type;
  }
}
