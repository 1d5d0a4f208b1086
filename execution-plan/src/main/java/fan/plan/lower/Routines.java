package fan.plan.lower;

import fan.language.data.Fault;
import fan.language.source.Span;
import fan.language.tree.Expr;
import fan.plan.Block;
import fan.plan.Plan;
import fan.plan.Procedure;
import fan.plan.Step;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Outliner;
import fan.plan.kernel.Pruner;
import fan.plan.kernel.Routine;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmts;
import fan.plan.lanes.VectorUnit;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lowers a plan's procedures, and the steps that use them. What one captures becomes arguments. */
final class Routines {
  final Fidelity fidelity;

  /** Whether there may be any vector code. */
  final boolean lanes;

  final @Nullable Probes probes;

  final List<Method> externs = new ArrayList<>();
  final VectorUnit unit;

  private final Captures captures;
  private final Map<Instance, Routine> routines = new HashMap<>();
  private final Deque<Instance> waiting = new ArrayDeque<>();
  private @Nullable Procedure writing;

  private record Instance(Procedure procedure, Setting setting) {}

  Routines(Plan plan, Fidelity fidelity, VectorUnit unit, @Nullable Probes probes) {
    this.probes = probes;
    this.lanes = unit != VectorUnit.NONE;
    this.unit = unit;
    this.fidelity = fidelity;
    this.captures = new Captures(plan);
  }

  /** Writes the body of each procedure that has been called, and gives them all. */
  List<Routine> finish() {
    List<Routine> finished = new ArrayList<>();
    while (!waiting.isEmpty()) {
      Instance instance = waiting.remove();
      finished.add(routineFor(instance));
      Body body = write(instance.procedure(), instance.setting());
      finished
          .getLast()
          .define(
              instance.procedure().dividesAndConquers()
                  ? Outliner.withLoopsApart(Outliner.withTasksApart(Pruner.prune(body)))
                  : body);
    }
    return finished;
  }

  private Body write(Procedure procedure, Setting setting) {
    writing = procedure;
    Block body = procedure.body();
    List<Value> parameters = Stmts.join(body.parameters(), captures.of(procedure));
    List<Form> forms = Form.of(parameters);
    Builder builder = new Builder();
    Lowering lowering = new Lowering(builder, this, setting);
    return builder.body(
        builder.parameters(Form.packed(forms)),
        arguments -> {
          builder.effect(Op.POLL);
          Site deep = Site.of(Fault.RECURSION, procedure.source().span());
          builder.check(builder.op(Op.MAY_RECUR, Kind.BOOL), deep, List.of());
          Block closed = new Block(parameters, body.steps(), body.results());
          List<Leaf> results = lowering.write(closed, Leaves.unpack(forms, arguments));
          return lowering.leaves.pack(results, procedure.source().span());
        });
  }

  int numberOf(Method extern) {
    if (!externs.contains(extern)) {
      externs.add(extern);
    }
    return externs.indexOf(extern);
  }

  /** Divide and conquer gets its threads from its tasks, and a tournament regroups its operator. */
  private static Setting settingFor(Procedure procedure, Setting around) {
    if (!procedure.dividesAndConquers()) {
      return around;
    }
    boolean regroups = ((Expr.Call) procedure.source()).skeleton().combines();
    return regroups ? around.alone().with(Setting.Reals.WATCHED) : around.alone();
  }

  private Routine routineFor(Instance instance) {
    return routines.computeIfAbsent(
        instance,
        _ -> {
          waiting.add(instance);
          return Routine.procedure();
        });
  }

  private List<Atom> call(
      Lowering caller, Procedure procedure, Setting setting, List<Atom> arguments, Span place) {

    List<Atom> captured = caller.leaves.pack(caller.leavesOf(captures.of(procedure)), place);
    return caller.builder.call(
        routineFor(new Instance(procedure, setting.elsewhere())),
        Stmts.join(arguments, captured),
        Form.packed(Form.of(procedure.body().results())));
  }

  List<Leaf> call(Lowering caller, Step.Call step) {
    if (fidelity == Fidelity.COUNTED) {
      CallCounts.tell(caller, writing, step.procedure(), step.arguments());
    }
    Span place = step.origin().span();
    List<Atom> arguments = caller.leaves.pack(caller.leavesOf(step.arguments()), place);
    return Leaves.unpack(
        Form.of(step.results()),
        call(
            caller,
            step.procedure(),
            settingFor(step.procedure(), caller.setting),
            arguments,
            place));
  }

  List<Leaf> close(Lowering maker, Step.Close step) {
    Builder builder = maker.builder;
    Procedure procedure = step.procedure();
    Body entry =
        builder.body(
            builder.parameters(Form.packed(Form.of(procedure.body().parameters()))),
            arguments -> {
              if (fidelity == Fidelity.COUNTED) {
                CallCounts.tell(maker, writing, procedure, List.of());
              }
              return call(maker, procedure, maker.setting, arguments, step.origin().span());
            });
    return List.of(new Leaf.Single(builder.close(entry)));
  }

  List<Leaf> invoke(Lowering caller, Step.Invoke step) {
    List<Form> forms = Form.of(step.results());
    List<Atom> arguments =
        caller.leaves.pack(caller.leavesOf(step.arguments()), step.origin().span());
    return Leaves.unpack(
        forms,
        caller.builder.invoke(caller.atomOf(step.function()), arguments, Form.packed(forms)));
  }

  /** Threads that need a cell at once each fill it, with the same values, and none waits. */
  List<Leaf> force(Lowering reader, Step.Force step) {
    Builder builder = reader.builder;
    Atom cell = reader.atomOf(step.cell());
    builder.when(
        builder.op(Op.NOT, builder.op(Op.CELL_IS_FULL, Kind.BOOL, cell)),
        () -> fill(reader, step, cell));
    Atom content = builder.op(Op.CELL_CONTENT, Kind.HANDLES, cell);
    List<Form> forms = Form.of(step.results());
    List<Atom> atoms = new ArrayList<>();
    for (Kind kind : Form.packed(forms)) {
      atoms.add(builder.op(Op.PEEK, kind, content, Constant.index(atoms.size())));
    }
    return Leaves.unpack(forms, atoms);
  }

  private void fill(Lowering reader, Step.Force step, Atom cell) {
    Builder builder = reader.builder;
    Span place = step.origin().span();
    builder.check(
        builder.op(Op.ENTER_CELL, Kind.BOOL, cell),
        new Site(place, _ -> Fault.CIRCULAR.at(place, step.procedure().name())),
        List.of());
    List<Atom> atoms = call(reader, step.procedure(), fidelity.setting(), List.of(), place);
    Atom content = builder.op(Op.ALLOCATE, Kind.HANDLES, Constant.index(atoms.size()));
    for (int i = 0; i < atoms.size(); i++) {
      builder.effect(Op.STORE, content, Constant.index(i), atoms.get(i));
    }
    builder.effect(Op.FILL_CELL, cell, content);
  }
}
