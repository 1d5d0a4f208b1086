package fan.plan.lower;

import fan.language.source.Span;
import fan.plan.Operator;
import fan.plan.Stage;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Range;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Running totals of one operator. A total is a list of atoms: whether there has been any element,
 * and then its value, packed.
 */
final class Accumulator {
  final Operator operator;
  final OperatorFacts facts;
  final List<Form> forms;
  private final boolean flipped;
  private final boolean regrouped;
  private final Span place;

  /** That of a {@code scanFrom}. */
  private @Nullable List<Atom> start;

  /** If it is {@code flipped}, each new element goes on the left of the total. */
  Accumulator(Operator operator, boolean flipped, boolean regrouped, Span place) {
    this.operator = operator;
    this.facts = new OperatorFacts(operator.function());
    this.forms = Form.of(operator.function().results());
    this.flipped = flipped;
    this.regrouped = regrouped;
    this.place = place;
  }

  static Accumulator of(Lowering at, Stage.Scan scan, boolean regrouped) {
    Accumulator totals =
        new Accumulator(scan.operator(), scan.backward(), regrouped, scan.origin().span());
    totals.start = scan.start() == null ? null : totals.of(at, at.leavesOf(scan.start()));
    return totals;
  }

  /** A scan's total before its first element. */
  List<Atom> initial() {
    return start == null ? empty() : start;
  }

  List<Atom> empty() {
    List<Atom> value = facts.neutral == null ? Lowering.nothing(Form.packed(forms)) : facts.neutral;
    return Stmts.join(List.of(Constant.FALSE), value);
  }

  List<Atom> of(Lowering at, List<Leaf> value) {
    return Stmts.join(List.of(Constant.TRUE), at.leaves.pack(value, place));
  }

  List<Leaf> valueOf(List<Atom> total) {
    return Leaves.unpack(forms, Stmts.drop(1, total));
  }

  /** The caller may know that the total is {@code started}, which saves a branch. */
  List<Atom> add(Lowering at, List<Atom> total, List<Leaf> element, boolean started) {
    Atom flag = total.getFirst();
    boolean sure =
        started || (start != null && !regrouped) || (facts.neutral != null && !flag.is(0));
    return at.builder.choose(
        sure ? Constant.TRUE : flag,
        () -> of(at, combine(at, valueOf(total), element)),
        () -> first(at, element));
  }

  private List<Atom> first(Lowering at, List<Leaf> element) {
    if (at.routines.probes != null) {
      at.routines.probes.count(at, operator.function().steps());
    }
    return of(at, element);
  }

  /**
   * A total of elements like this one and of nothing else. An array is too short for a sum of small
   * Ints to overflow.
   */
  List<Atom> ofOnly(Builder builder, List<Atom> total, List<Leaf> element) {
    List<Atom> known = new ArrayList<>(total);
    for (int i = 0; facts.neutral != null && i < element.size(); i++) {
      if (facts.addsInts(i)
          && element.get(i).atom().range().within(Integer.MIN_VALUE, Integer.MAX_VALUE)) {
        known.set(1 + i, builder.narrowed(total.get(1 + i), new Range(-(1L << 62), 1L << 62)));
      }
    }
    return known;
  }

  /** The total of the elements of one total and then those of another. */
  List<Atom> merge(Lowering at, List<Atom> first, List<Atom> second) {
    if (facts.neutral == null) {
      return at.builder.choose(
          second.getFirst(), () -> add(at, first, valueOf(second), false), () -> first);
    }
    Atom started = at.builder.op(Op.OR, first.getFirst(), second.getFirst());
    return Stmts.join(List.of(started), Leaves.atoms(combine(at, valueOf(first), valueOf(second))));
  }

  private List<Leaf> combine(Lowering at, List<Leaf> total, List<Leaf> element) {
    Setting.Reals reals = at.setting.reals();
    if (reals != Setting.Reals.WATCHED && at.routines.fidelity != Fidelity.WRITTEN_ORDER) {
      boolean hidden = !facts.showsTrouble() || !Form.areScalars(forms);
      if (regrouped && hidden) {
        reals = Setting.Reals.WATCHED;
      } else if (facts.neutral != null || at.routines.fidelity == Fidelity.REWRITTEN) {
        reals = Setting.Reals.FUSED;
      }
    }
    return at.inner(at.setting.with(reals))
        .write(
            operator.function(), flipped ? Stmts.join(element, total) : Stmts.join(total, element));
  }

  /** Ends the run if a Real of this total is not finite and the written order might differ. */
  void watch(Lowering at, List<Atom> total) {
    if (!regrouped && at.routines.fidelity != Fidelity.REWRITTEN) {
      return;
    }
    int leaf = 0;
    List<Leaf> value = valueOf(total);
    for (int result = 0; result < operator.function().results().size(); result++) {
      if (facts.canOverflow(result)) {
        Arithmetic.requireFinite(at.builder, value.get(leaf).atom(), place);
      }
      leaf += Form.of(operator.function().results().get(result).type()).size();
    }
  }

  /** Whether elements may be taken in any order. */
  boolean commutes() {
    return regrouped && commutes(operator);
  }

  static boolean commutes(Operator operator) {
    return new OperatorFacts(operator.function()).neutral != null
        || operator.commutativity().holds();
  }

  List<Kind> kinds() {
    return Stmts.join(List.of(Kind.BOOL), Form.packed(forms));
  }
}
