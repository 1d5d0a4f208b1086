package fan.plan.lanes;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Site;
import fan.plan.kernel.Var;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the lanes whose results may be wrong, so that straight code asks about them once. */
final class Doubts {
  private final Builder builder;
  private final Site site;
  private @Nullable Atom masks;

  /** Lanes that are negative where they are in doubt, which costs less to gather than masks. */
  private @Nullable Atom signs;

  Doubts(Builder builder, Site site) {
    this.builder = builder;
    this.site = site;
  }

  void add(Atom mask) {
    List<Atom> compared = Var.operandsOf(mask, Op.LESS);
    if (compared != null && mask.kind() == Kind.LONG_MASK && compared.getLast().equals(zero())) {
      signs = either(signs, compared.getFirst());
    } else {
      masks = either(masks, mask);
    }
  }

  private Atom either(@Nullable Atom sofar, Atom more) {
    return sofar == null ? more : builder.op(Op.OR, sofar, builder.convert(sofar.kind(), more));
  }

  private Atom zero() {
    return builder.op(Op.BROADCAST, Kind.LONG_LANES, Constant.whole(0));
  }

  /** Due before a block begins or ends: a loop might never end on a wrong value. */
  void settle() {
    Atom all = signs == null ? masks : either(masks, builder.op(Op.LESS, signs, zero()));
    masks = null;
    signs = null;
    if (all != null) {
      require(builder.op(Op.NOT, builder.op(Op.ANY, Kind.BOOL, all)));
    }
  }

  void require(Atom condition) {
    builder.check(condition, site, List.of());
  }
}
