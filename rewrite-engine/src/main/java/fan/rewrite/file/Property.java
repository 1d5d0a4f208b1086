package fan.rewrite.file;

import fan.language.print.Printer;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Scope;
import fan.language.tree.Type;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Terms;
import fan.rewrite.term.Totality;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The side conditions that are read off the program, and need no prover. */
public enum Property {
  /** A function, or a term, that always ends and fails by overflow at worst. */
  TOTAL(1, "`%s` may fail, and would be given values that it is not given now"),
  /** A function that compares no Reals. With a NaN, the laws of one that does may not hold. */
  NANSAFE(1, "`%s` compares Reals, so with a NaN its result depends on the order"),
  /** A function whose result holds no arrays, so that its results can be one array's elements. */
  FLAT(1, "`%s` gives arrays, which may differ in size"),
  /** An array of two dimensions. */
  MATRIX(1, "`%s` is not an array of two dimensions"),
  /** An array of one dimension whose elements are such arrays too. */
  NESTED(1, "`%s` is not an array of rows"),
  /** An array, and an Int that is sure to be its length. */
  SIZED(2, "the length of `%s` is not known to be `%s`");

  private final int operands;
  private final String objection;

  Property(int operands, String objection) {
    this.operands = operands;
    this.objection = objection;
  }

  static Optional<Property> spelt(String word) {
    return Arrays.stream(values()).filter(each -> each.spelling().equals(word)).findFirst();
  }

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }

  int operands() {
    return operands;
  }

  boolean holds(List<Expr> terms, Layout layout) {
    Expr first = terms.getFirst();
    return switch (this) {
      case TOTAL -> Totality.cannotFail(first, layout);
      case NANSAFE -> !comparesReals(first, layout.including(first), new HashSet<>());
      case FLAT -> Totality.holdsNoArray(finalResult(first.type()));
      case MATRIX -> first.type() instanceof Type.Array array && array.rank() == 2;
      case NESTED -> Terms.isArrayOfRows(first.type());
      case SIZED ->
          first.type() instanceof Type.Array && layout.extents().hasLength(first, terms.getLast());
    };
  }

  private static boolean comparesReals(Expr term, Scope scope, Set<Binder> visited) {
    return Terms.anyNode(
        term,
        node ->
            switch (node) {
              case Expr.Operation e ->
                  e.operandType() == Type.Scalar.REAL && e.type() == Type.Scalar.BOOL;
              case Expr.Variable(Binder name, _)
                  when !name.type().isData() && visited.add(name) -> {
                Expr function = scope.valueOf(name);
                yield function == null || comparesReals(function, scope, visited);
              }
              default -> false;
            });
  }

  private static Type finalResult(Type type) {
    return type instanceof Type.Function function ? finalResult(function.result()) : type;
  }

  String objection(List<Expr> terms) {
    return objection.formatted(terms.stream().map(Printer::print).toArray());
  }
}
