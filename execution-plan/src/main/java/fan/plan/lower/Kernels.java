package fan.plan.lower;

import fan.language.source.Span;
import fan.language.tree.Binding;
import fan.plan.Plan;
import fan.plan.Probe;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kernel;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Pruner;
import fan.plan.kernel.Range;
import fan.plan.kernel.Recycler;
import fan.plan.kernel.Routine;
import fan.plan.kernel.Var;
import fan.plan.lanes.VectorUnit;
import java.util.ArrayList;
import java.util.List;

/** Lowers a plan to the kernel form. */
public final class Kernels {
  private Kernels() {}

  /** {@code place} is where an output that is too large to store is reported. */
  public static Kernel of(Plan plan, Fidelity fidelity, VectorUnit unit, Span place) {
    return of(plan, new Routines(plan, fidelity, unit, null), place);
  }

  /** Code whose laps are the probe's marks. */
  public static Kernel probed(Plan plan, Probe probe, Span place) {
    return of(plan, new Routines(plan, Fidelity.PROBED, VectorUnit.NONE, new Probes(probe)), place);
  }

  private static Kernel of(Plan plan, Routines routines, Span place) {
    Builder builder = new Builder();
    Lowering lowering = new Lowering(builder, routines, routines.fidelity.setting());
    List<Var> parameters = new ArrayList<>();
    List<Leaf> inputs = new ArrayList<>();
    for (Form form : Form.of(plan.main().parameters())) {
      inputs.add(input(builder, form, parameters));
    }
    List<Form> forms = Form.of(plan.main().results());
    List<Binding> timed = new ArrayList<>();
    Body main =
        builder.body(
            parameters,
            _ -> {
              lowering.bind(plan.main().parameters(), inputs);
              plan.main().steps().forEach(step -> writeTimed(lowering, step, timed));
              return outputs(lowering, lowering.leavesOf(plan.main().results()), forms, place);
            });
    List<Routine> procedures = routines.finish();
    procedures.forEach(procedure -> procedure.define(Pruner.prune(procedure.body())));
    return new Kernel(
        Routine.nested(Recycler.recycle(Pruner.prune(main))), procedures, timed, routines.externs);
  }

  private static void writeTimed(Lowering lowering, Step step, List<Binding> timed) {
    if (lowering.routines.probes != null) {
      lowering.routines.probes.writeAtTop(lowering, step);
      return;
    }
    lowering.write(step);
    Binding equation = step.origin().equation();
    if (equation != null && (!Steps.blocks(step).isEmpty() || Workload.isOpaque(step))) {
      lowering.builder.effect(Op.LAP, Constant.index(timed.size()));
      timed.add(equation);
    }
  }

  private static Leaf input(Builder builder, Form form, List<Var> parameters) {
    Kind kind = form.axes() == 0 ? form.kind() : form.kind().buffer();
    Var first = builder.parameter(kind, Range.of(kind));
    parameters.add(first);
    List<Atom> sizes = new ArrayList<>();
    while (sizes.size() < form.axes()) {
      parameters.add(builder.parameter(Kind.INDEX, Range.SIZES));
      sizes.add(parameters.getLast());
    }
    return sizes.isEmpty()
        ? new Leaf.Single(first)
        : new Leaf.Dense(form.kind(), first, Constant.ZERO, sizes);
  }

  private static List<Atom> outputs(
      Lowering lowering, List<Leaf> results, List<Form> forms, Span place) {
    List<Leaf> outputs = new ArrayList<>();
    for (Leaf leaf : results) {
      if (leaf instanceof Leaf.Single) {
        outputs.add(leaf);
        continue;
      }
      Leaf.Dense dense = lowering.leaves.stored(leaf, place);
      List<Atom> sizes = lowering.leaves.visible(dense.sizes(), forms.get(outputs.size()));
      outputs.add(new Leaf.Dense(dense.kind(), dense.buffer(), dense.offset(), sizes));
    }
    return lowering.leaves.pack(outputs, place);
  }
}
