package fan.rewrite.term;

import fan.language.size.Shape;
import fan.language.size.Size;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Header;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds arrays that are sure to have the same outer sizes, anywhere in a program, by following each
 * back to where its size was fixed.
 */
public final class Extents {
  private final Layout layout;
  private final Map<Binder, List<Size>> variables = new HashMap<>();
  private final IdentityHashMap<Expr, List<Size>> nodes = new IdentityHashMap<>();

  Extents(Layout layout) {
    this.layout = layout;
  }

  void declare(Header header) {
    for (Header.Port input : header.inputs()) {
      // A header does not check a second dimension after an empty first one.
      if (input.shape() instanceof Shape.Array array && array.sizes().size() == 1) {
        variables.put(input.binder(), array.sizes());
      }
    }
  }

  public synchronized boolean areEqual(Expr firstArray, Expr secondArray) {
    return of(firstArray).equals(of(secondArray));
  }

  public synchronized boolean hasLength(Expr array, Expr count) {
    return of(array).equals(List.of(value(count)));
  }

  public synchronized List<Size> sizesOf(Expr array) {
    return of(array);
  }

  private List<Size> of(Expr array) {
    List<Size> sizes = nodes.get(array);
    if (sizes == null) {
      sizes = find(array);
      nodes.put(array, sizes);
    }
    return sizes;
  }

  private List<Size> find(Expr array) {
    return switch (array) {
      case Expr.Variable variable -> ofVariable(variable);
      case Expr.Project project when project.operand().type() instanceof Type.Array ->
          of(project.operand());
      case Expr.Elements elements -> List.of(Size.of(elements.elements().size()));
      case Expr.Call call -> ofCall(call);
      default -> unknown(array);
    };
  }

  private List<Size> ofVariable(Expr.Variable variable) {
    Binder binder = variable.binder();
    List<Size> sizes = variables.get(binder);
    if (sizes == null) {
      sizes = unknown(variable);
      variables.put(binder, sizes);
      Expr value = layout.valueOf(binder);
      if (value != null) {
        sizes = of(value);
        variables.put(binder, sizes);
      }
    }
    return sizes;
  }

  private List<Size> ofCall(Expr.Call call) {
    Expr first = call.arguments().getFirst();
    Expr last = call.arguments().getLast();
    return switch (call.skeleton()) {
      case MAP, MAP_INDEXED, SCAN_LEFT, SCAN_RIGHT, SCAN_FROM, SORT, DELAY -> of(last);
      case PART, PART_CLAMP, PART_FILL, REARRANGE, REVERSE -> of(last);
      case SCATTER -> of(first);
      case PAIR -> first instanceof Expr.Tuple t ? of(t.components().getFirst()) : unknown(call);
      case COPY, IOTA, SPLIT -> counts(first, call);
      case HISTOGRAM -> counts(call.arguments().get(2), call);
      case APPEND -> List.of(of(first).getFirst().plus(of(last).getFirst()));
      case SLICE ->
          first instanceof Expr.Tuple range
              ? List.of(
                  value(range.components().getLast()).minus(value(range.components().getFirst())))
              : unknown(call);
      case ROWS -> of(last).subList(0, 1);
      case TRANSPOSE -> of(last).size() == 2 ? of(last).reversed() : unknown(call);
      default -> unknown(call);
    };
  }

  private List<Size> counts(Expr count, Expr array) {
    List<Expr> each =
        count instanceof Expr.Tuple tuple ? tuple.components() : Collections.singletonList(count);
    return each.size() == rank(array) ? each.stream().map(this::value).toList() : unknown(array);
  }

  private Size value(Expr count) {
    return switch (count) {
      case Expr.Literal literal -> Size.of(literal.bits());
      case Expr.Variable variable -> Size.of(variable.binder());
      case Expr.Call call when call.skeleton() == Skeleton.LENGTH ->
          of(call.arguments().getFirst()).getFirst();
      case Expr.Operation operation -> arithmetic(operation);
      default -> fresh(count);
    };
  }

  private Size arithmetic(Expr.Operation operation) {
    Expr left = operation.operands().getFirst();
    Expr right = operation.operands().getLast();
    return switch (operation.op()) {
      case ADD -> value(left).plus(value(right));
      case SUBTRACT -> value(left).minus(value(right));
      case MULTIPLY -> {
        Size first = value(left);
        Size second = value(right);
        // Products of sums would grow without bound.
        boolean small = first.summands().size() == 1 || second.summands().size() == 1;
        yield small ? first.times(second) : fresh(operation);
      }
      default -> fresh(operation);
    };
  }

  private static List<Size> unknown(Expr array) {
    return Stream.generate(() -> fresh(array)).limit(rank(array)).toList();
  }

  private static Size fresh(Expr term) {
    return Size.of(Binder.generated("size", Type.Scalar.INT, term.span()));
  }

  private static int rank(Expr array) {
    return ((Type.Array) array.type()).rank();
  }
}
