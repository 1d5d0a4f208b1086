package fan.rewrite.term;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Scope;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * Whether a term, or a call of a function, is sure to end, and to fail by overflow at worst. Only
 * such a term may be evaluated where the original program did not evaluate it. In doubt it is not.
 */
public final class Totality {
  private final Scope scope;
  private final BiPredicate<Expr, Expr> haveOneSize;
  private final Map<Binder, Boolean> definitions = new HashMap<>();

  private Totality(Scope scope, BiPredicate<Expr, Expr> haveOneSize) {
    this.scope = scope;
    this.haveOneSize = haveOneSize;
  }

  /** In a whole program, arrays may be known to fit together. */
  public static boolean cannotFail(Expr term, Layout layout) {
    return new Totality(layout.including(term), layout.extents()::areEqual).isTotal(term);
  }

  public static boolean cannotFail(Expr term, Scope scope) {
    return new Totality(scope.including(term), (_, _) -> false).isTotal(term);
  }

  private boolean isTotal(Expr term) {
    return nodeIsTotal(term) && Trees.children(term).stream().allMatch(this::isTotal);
  }

  private boolean nodeIsTotal(Expr node) {
    return switch (node) {
      case Expr.Variable variable -> isTotal(variable.binder());
      case Expr.Operation e -> !e.op().canFail(e.operandType()) || hasSafeConstant(e);
      case Expr.Call call -> isTotal(call);
      case Expr.Elements elements -> isFlat(elements.type());
      case Expr.Index _, Expr.Contract _ -> false;
      // A program that calls an unbound extern cannot be run, so it has no answer to lose.
      case Expr.Extern extern -> extern.method() == null;
      case Expr.Literal _, Expr.Tuple _, Expr.Project _, Expr.If _ -> true;
      case Expr.Lambda _, Expr.Apply _, Expr.Let _ -> true;
    };
  }

  private boolean isTotal(Binder variable) {
    Binding binding = scope.bindingOf(variable);
    if (variable.type().isData() && (binding == null || !binding.isLazy())) {
      return true;
    }
    // A definition counts as failing while it is being judged, which rules out recursion.
    Boolean known = definitions.putIfAbsent(variable, false);
    if (known != null) {
      return known;
    }
    boolean total = binding != null && isTotal(binding.value());
    definitions.put(variable, total);
    return total;
  }

  private static boolean hasSafeConstant(Expr.Operation operation) {
    return operation.operands().getLast() instanceof Expr.Literal constant
        && switch (operation.op()) {
          case DIV, MOD -> constant.bits() != 0;
          case POWER -> constant.bits() >= 0;
          case SHIFT_LEFT, SHIFT_RIGHT -> constant.bits() >= 0 && constant.bits() < Long.SIZE;
          default -> false;
        };
  }

  private boolean isTotal(Expr.Call call) {
    return switch (call.skeleton()) {
      case MAP, MAP_INDEXED, SCAN_LEFT, SCAN_RIGHT, FARM, PIPE -> isFlat(call.type());
      case USING_SEQ, USING_CHUNK, USING_THRESHOLD, USING_LARGEST_FIRST -> true;
      case DIVCON -> false;
      case FOLD, FILTER, SORT, JOIN, TRANSPOSE, ROWS, GRID, REVERSE, LENGTH, DELAY -> true;
      case APPEND, SCAN_FROM -> isFlat(call.type());
      case EXPAND, SCATTER, LOOP_FOR_INDEXED, PART_CLAMP, PART_FILL -> false;
      case REDUCE, HISTOGRAM, LOOP_WHILE, LOOP_REPEAT, LOOP_FOR -> false;
      case PAIR ->
          call.arguments().getFirst() instanceof Expr.Tuple(List<Expr> arrays, _)
              && arrays.stream().allMatch(each -> haveOneSize.test(each, arrays.getFirst()));
      case COPY, IOTA, SPLIT, PART, REARRANGE, SLICE -> false;
    };
  }

  /** Elements that hold arrays may turn out to differ in shape. */
  private static boolean isFlat(Type array) {
    return holdsNoArray(((Type.Array) array).element());
  }

  public static boolean holdsNoArray(Type type) {
    return type.isData() && type.leaves().stream().allMatch(leaf -> leaf.rank() == 0);
  }
}
