package fan.plan.lower;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import java.util.ArrayList;
import java.util.List;

/** Numbered places that each hold a list of atoms, such as a total for each block or each bin. */
final class Slots {
  private final Builder builder;
  private final List<Kind> kinds;
  private final List<Atom> buffers;

  Slots(Builder builder, List<Kind> kinds, Atom count) {
    this.builder = builder;
    this.kinds = kinds;
    this.buffers =
        kinds.stream().map(kind -> builder.op(Op.ALLOCATE, kind.buffer(), count)).toList();
  }

  List<Atom> get(Atom slot) {
    return read(Op.PEEK, slot);
  }

  /** For code that never writes the slot, and during which no other code does. */
  List<Atom> getSettled(Atom slot) {
    return read(Op.LOAD, slot);
  }

  private List<Atom> read(Op op, Atom slot) {
    List<Atom> atoms = new ArrayList<>();
    for (int i = 0; i < kinds.size(); i++) {
      atoms.add(builder.op(op, kinds.get(i), buffers.get(i), slot));
    }
    return atoms;
  }

  void set(Atom slot, List<Atom> atoms) {
    for (int i = 0; i < kinds.size(); i++) {
      builder.effect(Op.STORE, buffers.get(i), slot, atoms.get(i));
    }
  }

  List<Kind> kinds() {
    return kinds;
  }

  List<Atom> buffers() {
    return buffers;
  }
}
