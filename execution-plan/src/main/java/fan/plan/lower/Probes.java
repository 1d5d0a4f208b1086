package fan.plan.lower;

import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Probe;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes steps together with the counting and the marks that a {@link Probe} asks for. */
record Probes(Probe probe) {

  void writeAtTop(Lowering at, Step step) {
    mark(at, probe.atTop(step));
    write(at, List.of(step));
  }

  void write(Lowering at, Block block) {
    mark(at, probe.entering(block));
    write(at, block.steps());
    mark(at, probe.leaving(block));
  }

  /** Steps are counted a run at a time, ahead of it, so that a last call stays a tail call. */
  private void write(Lowering at, List<Step> steps) {
    int counted = 0;
    for (int next = 0; next < steps.size(); next++) {
      if (next == counted) {
        do {
          counted++;
        } while (counted < steps.size() && !endsARun(steps.get(counted - 1)));
        count(at, steps.subList(next, counted));
      }
      Step step = steps.get(next);
      if (!(step instanceof Pass)) {
        mark(at, probe.before(step));
      }
      at.write(step);
      mark(at, probe.after(step));
    }
  }

  private static boolean endsARun(Step step) {
    return !Steps.blocks(step).isEmpty() || Workload.isOpaque(step);
  }

  /** Also for an operator that a first element skips, since Table 1 charges each element for it. */
  void count(Lowering at, List<Step> steps) {
    int operations = steps.stream().mapToInt(probe::operationsIn).sum();
    if (operations > 0) {
      at.builder.effect(Op.COUNT, Constant.index(operations));
    }
  }

  void before(Lowering at, Pass pass, Supplier<List<Atom>> cut) {
    Probe.Mark mark = probe.before(pass);
    if (mark != null) {
      List<Atom> figures = figuresOf(at, mark.shown());
      cut.get().forEach(atom -> figures.add(real(at.builder, atom)));
      reach(at.builder, mark, figures);
    }
  }

  void inElement(Lowering at, Pass pass, List<Atom> index) {
    Probe.Mark mark = probe.inEachElement(pass);
    if (mark != null) {
      List<Atom> figures = new ArrayList<>();
      for (Value array : mark.shown()) {
        figures.addAll(
            ofScalar(at.builder, at.leaves.at(at.leavesOf(array), index).getFirst().atom()));
      }
      reach(at.builder, mark, figures);
    }
  }

  private static void mark(Lowering at, Probe.@Nullable Mark mark) {
    if (mark != null) {
      reach(at.builder, mark, figuresOf(at, mark.shown()));
    }
  }

  private static void reach(Builder builder, Probe.Mark mark, List<Atom> figures) {
    for (int each = 0; each < figures.size(); each++) {
      builder.effect(Op.SHOW, Constant.index(each), figures.get(each));
    }
    builder.effect(Op.LAP, Constant.index(mark.number()));
  }

  private static List<Atom> figuresOf(Lowering at, List<Value> values) {
    Builder builder = at.builder;
    List<Atom> figures = new ArrayList<>();
    for (Value value : values) {
      if (!value.isArray()) {
        boolean number = value.type() == Type.Scalar.INT || value.type() == Type.Scalar.REAL;
        figures.addAll(ofScalar(builder, number ? at.atomOf(value) : Constant.ZERO));
        continue;
      }
      Atom words = Constant.real(0);
      for (Leaf leaf : at.leavesOf(value)) {
        words = builder.op(Op.ADD, words, product(builder, leaf.sizes()));
      }
      List<Atom> sizes = at.sizesOf(value);
      figures.addAll(List.of(product(builder, sizes), words, real(builder, sizes.getLast())));
    }
    return figures;
  }

  private static List<Atom> ofScalar(Builder builder, Atom scalar) {
    return List.of(real(builder, scalar), Constant.real(1), Constant.real(1));
  }

  private static Atom product(Builder builder, List<Atom> sizes) {
    return sizes.stream()
        .map(size -> real(builder, size))
        .reduce((a, b) -> builder.op(Op.MULTIPLY, a, b))
        .orElseThrow();
  }

  private static Atom real(Builder builder, Atom atom) {
    return atom.kind() == Kind.BOOL
        ? builder.op(Op.SELECT, atom, Constant.real(1), Constant.real(0))
        : builder.convert(Kind.REAL, atom);
  }
}
