package fan.runtime;

import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.interpret.Scalars;
import fan.language.source.FanException;
import fan.language.tree.Binding;
import fan.language.tree.Header;
import fan.language.tree.Program;
import fan.language.tree.Type;
import fan.plan.Plan;
import fan.plan.kernel.Kernel;
import fan.plan.kernel.Site;
import fan.plan.lower.Fidelity;
import fan.plan.lower.Kernels;
import fan.runtime.emit.Emitter;
import fan.runtime.emit.JavaSource;
import fan.runtime.load.ClassCache;
import fan.runtime.support.Failure;
import fan.runtime.support.Run;
import fan.runtime.support.Task;
import fan.runtime.support.Trail;
import fan.runtime.support.Worker;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;

/** One plan as loaded classes, and the passing of data into and out of them. */
final class Compiled {
  final JavaSource source;
  final List<Binding> timed;
  private final Header header;
  private final Task main;

  Compiled(Program program, Plan plan, Fidelity fidelity, ClassCache cache) {
    this.header = program.header();
    Kernel kernel = Kernels.of(plan, fidelity, program.entry().span());
    this.timed = kernel.timed();
    this.source = Emitter.emit(kernel, fidelity == Fidelity.WRITTEN_ORDER);
    try {
      this.main = cache.load(source.text()).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  Run newRun(Executor helpers, int threads) {
    return new Run(helpers, threads, source.registers());
  }

  /** Fails with an {@link ArithmeticException} wherever the program does. */
  List<Data> run(List<Data> inputs, Worker worker) {
    int register = 0;
    for (Data input : inputs) {
      for (Tensor leaf : input.leaves()) {
        if (leaf.shape().isEmpty()) {
          worker.words[register] = leaf.bits(0);
          worker.reals[register] = Double.longBitsToDouble(leaf.bits(0));
        }
        worker.handles[register++] = leaf.elements();
        for (int size : leaf.shape()) {
          worker.words[register++] = size;
        }
      }
    }
    worker.call(main);
    return outputs(worker);
  }

  private List<Data> outputs(Worker worker) {
    List<Data> outputs = new ArrayList<>();
    int register = 0;
    for (Header.Port port : header.outputs()) {
      List<Tensor> leaves = new ArrayList<>();
      for (Type.Leaf leaf : port.type().leaves()) {
        leaves.add(
            leaf.rank() == 0 ? scalar(worker, register, leaf) : array(worker, register, leaf));
        register += leaf.rank() == 0 ? 1 : 2 + leaf.rank();
      }
      outputs.add(new Data(port.type(), leaves));
    }
    return outputs;
  }

  private static Tensor scalar(Worker worker, int register, Type.Leaf leaf) {
    Tensor tensor = Tensor.allocate(leaf.scalar(), List.of());
    boolean real = leaf.scalar() == Type.Scalar.REAL;
    tensor.setBits(
        0, real ? Double.doubleToLongBits(worker.reals[register]) : worker.words[register]);
    return tensor;
  }

  private static Tensor array(Worker worker, int register, Type.Leaf leaf) {
    Object buffer = Objects.requireNonNull(worker.handles[register]);
    List<Integer> shape = new ArrayList<>();
    for (int axis = 0; axis < leaf.rank(); axis++) {
      shape.add((int) worker.words[register + 2 + axis]);
    }
    int count = shape.stream().reduce(1, (a, b) -> a * b);
    if (count == Array.getLength(buffer)) {
      return new Tensor(leaf.scalar(), shape, buffer);
    }
    Tensor part = Tensor.allocate(leaf.scalar(), shape);
    if (count > 0) {
      System.arraycopy(buffer, (int) worker.words[register + 1], part.elements(), 0, count);
    }
    return part;
  }

  /** The user's error, for a failure of a plan in the written order. */
  FanException locate(Failure failure, Trail trail) {
    Site site = source.sites().get(failure.site);
    FanException error =
        failure.thrown == null
            ? site.error().apply(failure.details)
            : Scalars.located(failure.thrown, site.span());
    for (Trail.Element element : trail.innermostFirst()) {
      error = error.inElement(source.sites().get(element.site()).span(), element.index());
    }
    return error;
  }
}
