package fan.rewrite.lift;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The maps {@code x -> M x + c} over a semiring, on some scalars of the accumulator. A map is the
 * list of the constants {@code c}, then {@code M} by rows; a row is its constant, then its part of
 * {@code M}.
 *
 * @param modulus what every result is reduced by, if anything
 */
record Affine(Semiring ring, List<Binder> variables, @Nullable Expr modulus) {

  /** The family of the map whose rows are these terms. */
  Family of(List<Expr> results) {
    if (ring.operators().times() == null && variables.size() > 1) {
      throw Unliftable.notAffine();
    }
    return ofRows(results.stream().map(this::row).toList());
  }

  Family ofRows(List<List<Entry>> rows) {
    List<Entry> entries = new ArrayList<>();
    rows.forEach(row -> entries.add(row.getFirst()));
    rows.forEach(row -> entries.addAll(row.subList(1, row.size())));
    int size = variables.size();
    List<Family.Slot> slots =
        each(entries.size(), at -> new Family.Slot(entries.get(at), ring.zero(at >= size)));
    boolean hasReals = ring.isRing() && ring.type() == Type.Scalar.REAL;
    return new Family(
        size,
        slots,
        (first, second) -> compose(first, second, at -> hasReals && entries.get(at).isNever()),
        ring.isRing());
  }

  List<Entry> compose(List<Entry> first, List<Entry> second) {
    return compose(first, second, _ -> false);
  }

  /**
   * @param filler the coefficients that one step lacks and several have. A zero stands for them,
   *     and must drop its Real, as zero times an infinity is NaN
   */
  private List<Entry> compose(List<Entry> first, List<Entry> second, IntPredicate filler) {
    int size = variables.size();
    List<Entry> both = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      both.add(ring.plus(product(i, first::get, second, filler), second.get(i)));
    }
    for (int at = 0; at < size * size; at++) {
      int column = at % size;
      both.add(product(at / size, j -> first.get(size + j * size + column), second, _ -> false));
    }
    return both.stream().map(this::reduced).toList();
  }

  private Entry product(int row, IntFunction<Entry> column, List<Entry> map, IntPredicate filler) {
    int size = variables.size();
    int from = size + row * size;
    return each(size, j -> times(column.apply(j), map.get(from + j), filler.test(from + j)))
        .stream()
        .reduce(ring.never(), ring::plus);
  }

  private Entry times(Entry value, Entry coefficient, boolean zeroDrops) {
    Entry product = ring.times(value, coefficient);
    if (!zeroDrops || product.isNever()) {
      return product;
    }
    Builder build = ring.build();
    Expr zero = build.literal(ring.type(), 0);
    Expr drops = build.operation(ScalarOp.EQUAL, coefficient.value(), zero);
    return new Entry(product.present(), build.choose(drops, zero, product.value()));
  }

  private Entry reduced(Entry entry) {
    return modulus == null || entry.value() instanceof Expr.Literal
        ? entry
        : new Entry(entry.present(), ring.build().operation(ScalarOp.MOD, entry.value(), modulus));
  }

  List<Entry> row(Expr term) {
    int width = variables.size() + 1;
    if (isGiven(term)) {
      return each(width, at -> at == 0 ? ring.always(term) : ring.never());
    }
    return switch (term) {
      case Expr.Variable(Binder variable, _) ->
          each(width, at -> at == variables.indexOf(variable) + 1 ? ring.one() : ring.never());
      case Expr.If e when isGiven(e.condition()) ->
          choose(e.condition(), row(e.whenTrue()), row(e.whenFalse()));
      case Expr.Operation e when e.operandType() == ring.type() ->
          row(e.op(), e.operands().getFirst(), e.operands().getLast());
      default -> throw Unliftable.notAffine();
    };
  }

  /** A Real that is dropped on some steps gets a flag, since zero times an infinity is NaN. */
  List<Entry> choose(Expr condition, List<Entry> a, List<Entry> b) {
    return each(
        a.size(),
        at -> {
          Expr zero = at > 0 && ring.type() == Type.Scalar.REAL ? null : ring.zero(at > 0);
          return ring.choose(condition, a.get(at), b.get(at), zero);
        });
  }

  private List<Entry> row(ScalarOp op, Expr a, Expr b) {
    Builder build = ring.build();
    ScalarOp times = ring.operators().times();
    if (op == ring.operators().plus() && (times != null || isGiven(a) || isGiven(b))) {
      return plus(row(a), row(b));
    }
    if (op == times && isGiven(a)) {
      return map(row(b), value -> build.apply(op, a, value));
    }
    if (isGiven(b) && (op == times || (op == ScalarOp.DIVIDE && ring.isRing()))) {
      return map(row(a), value -> build.apply(op, value, b));
    }
    if (op == ScalarOp.SUBTRACT && times == ScalarOp.ADD && isGiven(b)) {
      return row(times, a, build.negate(b));
    }
    if (op == ScalarOp.SUBTRACT && ring.isRing()) {
      return plus(row(a), map(row(b), build::negate));
    }
    if (op == ScalarOp.NEGATE && ring.isRing()) {
      return map(row(a), build::negate);
    }
    if (op == ScalarOp.MOD && build.same(b, modulus)) {
      return row(a);
    }
    throw Unliftable.notAffine();
  }

  private List<Entry> plus(List<Entry> a, List<Entry> b) {
    return each(a.size(), at -> ring.plus(a.get(at), b.get(at)));
  }

  static List<Entry> map(List<Entry> row, UnaryOperator<Expr> change) {
    return row.stream()
        .map(entry ->
            entry.isNever() ? entry : new Entry(entry.present(), change.apply(entry.value())))
        .toList();
  }

  boolean isGiven(Expr term) {
    return !Terms.reads(term, variables::contains);
  }

  static <T> List<T> each(int count, IntFunction<T> make) {
    return IntStream.range(0, count).mapToObj(make).toList();
  }
}
