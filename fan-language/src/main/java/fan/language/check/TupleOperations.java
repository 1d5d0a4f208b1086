package fan.language.check;

import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Key;
import fan.language.tree.Notation;
import fan.language.tree.Pattern;
import fan.language.tree.ScalarOp;
import fan.language.tree.Scope;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Spells out an operation on tuples: sums go by component, and order is lexicographic. */
public final class TupleOperations {
  private final ScalarOp op;
  private final Span span;

  private TupleOperations(ScalarOp op, Span span) {
    this.op = op;
    this.span = span;
  }

  /** The operator that a lambda spells out, if it is still exactly what the checker made. */
  public static Optional<ScalarOp> recognise(Expr.Lambda lambda) {
    if (lambda.notation() != Notation.ON_TUPLES
        || !(lambda.parameters().getFirst().type() instanceof Type.Tuple type)) {
      return Optional.empty();
    }
    Key key = keyOf(lambda);
    return Arrays.stream(ScalarOp.values())
        .filter(op -> appliesTo(op, type) && keyOf(function(op, type, lambda.span())).equals(key))
        .findFirst();
  }

  static boolean goesByComponent(ScalarOp op) {
    return op == ScalarOp.ADD || op == ScalarOp.SUBTRACT || op == ScalarOp.NEGATE;
  }

  static boolean isLexicographic(ScalarOp op) {
    return op.arity() == 2 && op.domain() == ScalarOp.Domain.ALL;
  }

  static Expr.Lambda function(ScalarOp op, Type.Tuple type, Span span) {
    return new TupleOperations(op, span).function(type);
  }

  private static boolean appliesTo(ScalarOp op, Type.Tuple type) {
    return goesByComponent(op)
        || (isLexicographic(op) && type.leaves().stream().allMatch(leaf -> leaf.rank() == 0));
  }

  private static Key keyOf(Expr term) {
    return Key.of(List.of(term), Scope.of(term, List.of()));
  }

  private Expr.Lambda function(Type.Tuple type) {
    List<Pattern> parameters = new ArrayList<>();
    for (String letter : List.of("a", "b").subList(0, op.arity())) {
      parameters.add(pattern(type, letter, new ArrayList<>()));
    }
    List<Binder> left = parameters.getFirst().binders();
    List<Binder> right = parameters.getLast().binders();
    Expr body;
    if (goesByComponent(op)) {
      List<Expr> results = new ArrayList<>();
      for (int i = 0; i < left.size(); i++) {
        List<Binder> operands = List.of(left.get(i), right.get(i)).subList(0, op.arity());
        results.add(Elementwise.apply(op, uses(operands), span));
      }
      body = assemble(type, results.iterator());
    } else if (op.fixedResult() == null) {
      Expr first = assemble(type, uses(left).iterator());
      Expr second = assemble(type, uses(right).iterator());
      ScalarOp keepsFirst = op == ScalarOp.MIN ? ScalarOp.LESS_OR_EQUAL : ScalarOp.GREATER;
      body = new Expr.If(compare(keepsFirst, left, right, 0), first, second, span);
    } else {
      body = compare(op, left, right, 0);
    }
    return new Expr.Lambda(parameters, body, Notation.ON_TUPLES, span);
  }

  private Expr compare(ScalarOp relation, List<Binder> left, List<Binder> right, int from) {
    List<Binder> pair = List.of(left.get(from), right.get(from));
    if (from == left.size() - 1) {
      return new Expr.Operation(relation, uses(pair), span);
    }
    Expr rest = compare(relation, left, right, from + 1);
    Expr tied = join(ScalarOp.AND, new Expr.Operation(ScalarOp.EQUAL, uses(pair), span), rest);
    return switch (relation) {
      case EQUAL -> tied;
      case NOT_EQUAL -> join(ScalarOp.OR, new Expr.Operation(relation, uses(pair), span), rest);
      case LESS, LESS_OR_EQUAL ->
          join(ScalarOp.OR, new Expr.Operation(ScalarOp.LESS, uses(pair), span), tied);
      default -> join(ScalarOp.OR, new Expr.Operation(ScalarOp.GREATER, uses(pair), span), tied);
    };
  }

  private Expr join(ScalarOp connective, Expr first, Expr second) {
    return new Expr.Operation(connective, List.of(first, second), span);
  }

  private Pattern pattern(Type type, String letter, List<Binder> made) {
    if (type instanceof Type.Tuple tuple) {
      return new Pattern.Tuple(
          tuple.components().stream().map(each -> pattern(each, letter, made)).toList());
    }
    made.add(Binder.generated(letter + (made.size() + 1), type, span));
    return new Pattern.Name(made.getLast());
  }

  private Expr assemble(Type type, Iterator<Expr> parts) {
    return type instanceof Type.Tuple tuple
        ? new Expr.Tuple(tuple.components().stream().map(c -> assemble(c, parts)).toList(), span)
        : parts.next();
  }

  private List<Expr> uses(List<Binder> variables) {
    return variables.stream().<Expr>map(variable -> new Expr.Variable(variable, span)).toList();
  }
}
