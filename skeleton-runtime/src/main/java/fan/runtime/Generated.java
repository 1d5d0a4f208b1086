package fan.runtime;

import fan.language.source.FanException;
import fan.language.source.Span;
import fan.language.tree.Binding;
import fan.language.tree.Program;
import fan.plan.Plan;
import fan.plan.kernel.Kernel;
import fan.plan.lanes.VectorUnit;
import fan.plan.lower.Fidelity;
import fan.plan.lower.Kernels;
import fan.runtime.emit.Emitter;
import fan.runtime.emit.JavaSource;
import fan.runtime.support.Halt;
import fan.runtime.support.Launch;
import fan.runtime.support.Task;
import fan.runtime.support.Trail;
import java.util.List;
import jdk.incubator.vector.VectorShape;

/**
 * One plan as Java, whether it is then run here, exported, or sent to a cluster.
 *
 * @param timed the equations that its laps number
 * @param entry where an error that has no site is reported
 */
public record Generated(
    JavaSource source, List<Launch.Output> outputs, List<Binding> timed, Span entry) {

  /** Without {@code lanes}, the code does not use the vector module. */
  public static Generated of(Plan plan, Fidelity fidelity, boolean lanes, Span entry) {
    return of(
        plan,
        Kernels.of(plan, fidelity, lanes ? ownUnit() : VectorUnit.NONE, entry),
        fidelity,
        entry);
  }

  static Generated of(Plan plan, Kernel kernel, Fidelity fidelity, Span entry) {
    List<Launch.Output> outputs =
        plan.main().results().stream()
            .flatMap(result -> result.type().leaves().stream())
            .map(leaf -> new Launch.Output(Slabs.primitive(leaf.scalar()), leaf.rank()))
            .toList();
    JavaSource source = Emitter.emit(kernel, fidelity == Fidelity.WRITTEN_ORDER);
    return new Generated(source, outputs, kernel.timed(), entry);
  }

  private static VectorUnit ownUnit() {
    try {
      return VectorUnit.ofBits(VectorShape.preferredShape().vectorBitSize());
    } catch (NoClassDefFoundError e) {
      throw new IllegalStateException("start Java with --add-modules jdk.incubator.vector", e);
    }
  }

  /** For the plan of a program that was derived from an original, or is that original. */
  public static Fidelity fidelity(Program chosen, Program original) {
    return chosen.equals(original) ? Fidelity.REGROUPED : Fidelity.REWRITTEN;
  }

  /** Takes the main class that its source was compiled to. */
  public static Task instantiate(Class<? extends Task> main) {
    try {
      return main.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The user's error, for a halt of a plan in the written order. */
  public FanException locate(Halt halt) {
    FanException error =
        halt.words == null
            ? source.sites().get(halt.site).error().apply(halt.details)
            : new FanException(placeOf(halt.site), halt.words);
    for (Trail.Element element : halt.elements) {
      error = error.inElement(placeOf(element.site()), element.index());
    }
    return error;
  }

  private Span placeOf(int site) {
    return site < 0 ? entry : source.sites().get(site).span();
  }
}
