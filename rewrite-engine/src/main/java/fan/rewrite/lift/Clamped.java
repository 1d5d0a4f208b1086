package fan.rewrite.lift;

import fan.language.tree.Expr;
import fan.language.tree.ScalarOp;
import java.util.List;

/**
 * The maps {@code x -> min hi (max lo (x + a))}, and their mirror image: a bound of the outer kind
 * around an affine map of the inner kind. A map is its bound, then the affine map.
 */
record Clamped(Semiring outer, Affine inner) {

  Family of(Expr result) {
    List<Family.Slot> slots =
        read(result).stream().map(entry -> new Family.Slot(entry, null)).toList();
    return new Family(1, slots, this::compose, false);
  }

  /** The inner map is monotone, so it passes into the first map's bound. */
  private List<Entry> compose(List<Entry> first, List<Entry> second) {
    Semiring ring = inner.ring();
    Entry bound = first.getFirst();
    Entry moved = ring.plus(ring.times(ring.always(bound.value()), second.get(2)), second.get(1));
    Expr drops = ring.build().not(second.get(2).present());
    Entry carried =
        new Entry(ring.build().apply(ScalarOp.OR, bound.present(), drops), moved.value());
    return join(outer.plus(carried, second.getFirst()), inner.compose(tail(first), tail(second)));
  }

  private List<Entry> read(Expr term) {
    Builder build = outer.build();
    if (inner.isGiven(term)) {
      return join(outer.always(term), inner.row(term));
    }
    if (term instanceof Expr.If e && inner.isGiven(e.condition())) {
      return inner.choose(e.condition(), read(e.whenTrue()), read(e.whenFalse()));
    }
    if (term instanceof Expr.Operation e && e.operands().stream().anyMatch(inner::isGiven)) {
      boolean givenFirst = inner.isGiven(e.operands().getFirst());
      List<Expr> operands = givenFirst ? e.operands().reversed() : e.operands();
      Expr given = operands.getLast();
      if (e.op() == outer.operators().plus()) {
        List<Entry> rest = read(operands.getFirst());
        return join(outer.plus(rest.getFirst(), outer.always(given)), tail(rest));
      }
      if (e.op() == ScalarOp.ADD || (e.op() == ScalarOp.SUBTRACT && !givenFirst)) {
        Expr shift = e.op() == ScalarOp.ADD ? given : build.negate(given);
        return Affine.map(
            read(operands.getFirst()), value -> build.apply(ScalarOp.ADD, value, shift));
      }
    }
    return join(outer.never(), inner.row(term));
  }

  private static List<Entry> join(Entry bound, List<Entry> map) {
    return List.of(bound, map.getFirst(), map.getLast());
  }

  private static List<Entry> tail(List<Entry> clamped) {
    return clamped.subList(1, clamped.size());
  }
}
