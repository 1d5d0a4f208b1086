package fan.plan.lanes;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Site;
import fan.plan.kernel.Var;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers the lanes whose results may be wrong, so that straight code asks about them once. */
final class Doubts {
  private final Builder builder;
  private final Site site;

  /** By the mask of the lanes that had really come that way, or TRUE for all. */
  private final Map<Atom, Gathered> byWay = new LinkedHashMap<>();

  Doubts(Builder builder, Site site) {
    this.builder = builder;
    this.site = site;
  }

  /** Doubts of three forms, each of which takes one operation to add to. */
  private final class Gathered {
    private @Nullable Atom doubted;
    private @Nullable Atom sure;
    private @Nullable Atom negativeIfDoubted;

    void add(Atom mask) {
      List<Atom> compared = Var.operandsOf(mask, Op.LESS);
      List<Atom> negated = Var.operandsOf(mask, Op.NOT);
      if (negated != null) {
        sure = with(sure, Op.AND, negated.getFirst());
      } else if (compared != null
          && mask.kind() == Kind.LONG_MASK
          && compared.getLast().equals(zero())) {
        negativeIfDoubted = with(negativeIfDoubted, Op.OR, compared.getFirst());
      } else {
        doubted = with(doubted, Op.OR, mask);
      }
    }

    Atom mask() {
      Atom all = sure == null ? doubted : with(doubted, Op.OR, builder.op(Op.NOT, sure));
      return negativeIfDoubted == null
          ? Objects.requireNonNull(all)
          : with(all, Op.OR, builder.op(Op.LESS, negativeIfDoubted, zero()));
    }
  }

  /** Only the {@code active} lanes count; null stands for all. */
  void add(Atom mask, @Nullable Atom active) {
    byWay.computeIfAbsent(active == null ? Constant.TRUE : active, _ -> new Gathered()).add(mask);
  }

  private Atom with(@Nullable Atom sofar, Op op, Atom more) {
    return sofar == null ? more : builder.op(op, sofar, builder.convert(sofar.kind(), more));
  }

  private Atom zero() {
    return builder.op(Op.BROADCAST, Kind.LONG_LANES, Constant.whole(0));
  }

  /** Due before a block begins or ends: a loop might never end on a wrong value. */
  void settle() {
    Atom all = null;
    for (Map.Entry<Atom, Gathered> way : byWay.entrySet()) {
      Atom mask = way.getValue().mask();
      all = with(all, Op.OR, way.getKey().is(1) ? mask : with(mask, Op.AND, way.getKey()));
    }
    byWay.clear();
    if (all != null) {
      require(builder.op(Op.NOT, builder.op(Op.ANY, Kind.BOOL, all)));
    }
  }

  void require(Atom condition) {
    builder.check(condition, site, List.of());
  }
}
