package fan.studies.speed;

import fan.core.Entry;
import fan.core.Gallery;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.run.Runner;
import fan.cost.machine.Machine;
import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.tree.Program;
import fan.language.tree.Type;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Seeded inputs for one program of the gallery, and that program in Java, written two ways. */
interface Workload {
  /** In the order of the program's header. */
  List<Tensor> inputs();

  /** The sizes and Int inputs that the program is optimised for. */
  Map<String, Long> sizes();

  /** The output's elements, by a loop on one thread. */
  Object loop();

  /** The output's elements, by a parallel stream. */
  Object stream();

  /** The size is a vector's length or a grid's side. */
  static Workload of(String name, int size) {
    SplittableRandom random = new SplittableRandom(size);
    return switch (name) {
      case "dot" -> new Dot(size, random);
      case "mss" -> new SegmentSum(size, random);
      case "mandelbrot" -> new Mandelbrot(size);
      case "heat" -> new Heat(size, random);
      case "matmul" -> new MatrixProduct(size, random);
      default -> throw new IllegalArgumentException("there is no workload named " + name);
    };
  }

  /** Optimises and compiles the program. Each call of the result runs it on all threads. */
  default Supplier<Object> optimised(String name, Machine machine) {
    Workbench workbench = Workbench.open();
    Program program =
        Gallery.studies().stream()
            .filter(study -> study.name().equals(name))
            .map(study -> workbench.load(study.program(), Entry.DEFAULT))
            .findFirst()
            .orElseThrow();
    Program best = workbench.optimize(program, new Target(machine, sizes())).program();
    Runner runner = workbench.runner(program, best, Runner.Engine.JVM);
    List<Tensor> tensors = inputs();
    List<Data> data =
        IntStream.range(0, tensors.size())
            .mapToObj(
                i -> new Data(program.header().inputs().get(i).type(), List.of(tensors.get(i))))
            .toList();
    return () -> runner.run(data, Runner.allThreads()).getFirst().leaves().getFirst().elements();
  }

  static Tensor reals(double[] elements, Integer... shape) {
    return new Tensor(Type.Scalar.REAL, List.of(shape), elements);
  }

  static Tensor ints(long[] elements, Integer... shape) {
    return new Tensor(Type.Scalar.INT, List.of(shape), elements);
  }
}
