package fan.runtime;

import fan.language.data.Data;
import fan.language.tree.Binding;
import fan.language.tree.Header;
import fan.language.tree.Program;
import fan.plan.Plan;
import fan.plan.lower.Fidelity;
import fan.runtime.emit.JavaSource;
import fan.runtime.load.ClassCache;
import fan.runtime.support.Halt;
import fan.runtime.support.Launch;
import fan.runtime.support.Slab;
import fan.runtime.support.Task;
import fan.runtime.support.Worker;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** One plan as loaded classes, and the passing of data into and out of them. */
final class Compiled {
  final JavaSource source;
  final List<Binding> timed;
  final Launch launch;
  private final Header header;
  private final Generated generated;

  Compiled(Program program, Plan plan, Fidelity fidelity, ClassCache cache) {
    this(program, Generated.of(plan, fidelity, true, program.entry().span()), cache);
  }

  Compiled(Program program, Generated generated, ClassCache cache) {
    this.header = program.header();
    this.generated = generated;
    this.timed = generated.timed();
    this.source = generated.source();
    Task main = Generated.instantiate(cache.load(source.text(), source.externs()));
    this.launch = new Launch(main, source.registers(), generated.outputs());
  }

  /** Empty if the run has to be repeated in the written order. */
  Optional<List<Data>> attempt(List<Data> inputs, Worker worker) {
    return launch.attempt(Slabs.of(inputs), worker).map(this::outputs);
  }

  /** For a plan in the written order, whose answer or error stands. */
  List<Data> run(List<Data> inputs) {
    try {
      return outputs(launch.inOrder(Slabs.of(inputs)));
    } catch (Halt halt) {
      throw generated.locate(halt);
    }
  }

  private List<Data> outputs(List<Slab> slabs) {
    Iterator<Slab> rest = slabs.iterator();
    List<Data> outputs = new ArrayList<>();
    for (Header.Port port : header.outputs()) {
      outputs.add(Slabs.data(port.type(), rest));
    }
    return outputs;
  }
}
