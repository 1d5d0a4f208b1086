package fan.spark;

import fan.language.source.Span;
import fan.language.tree.Key;
import fan.plan.Block;
import fan.plan.Planner;
import fan.plan.Step;
import fan.plan.lower.Fidelity;
import fan.runtime.Generated;
import fan.runtime.load.ClassCache;
import fan.runtime.support.Halt;
import fan.runtime.support.Launch;
import fan.runtime.support.Slab;
import fan.runtime.support.Trail;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compiles pieces of one plan, as a whole plan is compiled, and keeps them for later rounds. */
final class Kernels {
  private final Fidelity fidelity;
  private final Span entry;
  private final ClassCache cache;
  private final IdentityHashMap<Step, Map<List<Object>, Kernel>> kept = new IdentityHashMap<>();

  Kernels(Fidelity fidelity, Span entry, ClassCache cache) {
    this.fidelity = fidelity;
    this.entry = entry;
    this.cache = cache;
  }

  /** The outline tells apart the pieces that are made for one step. */
  Kernel get(Step step, List<Object> outline, Supplier<Block> piece) {
    return kept.computeIfAbsent(step, _ -> new HashMap<>())
        .computeIfAbsent(
            List.copyOf(outline),
            _ ->
                new Kernel(
                    Generated.of(Planner.withProcedures(piece.get()), fidelity, true, entry)));
  }

  /** One piece, for the driver or for the executors. */
  final class Kernel {
    private final Generated code;
    private @Nullable Launch here;
    private @Nullable Shipment shipment;

    private Kernel(Generated code) {
      this.code = code;
    }

    List<Slab> runHere(List<Slab> arguments) {
      if (here == null) {
        var main = cache.load(code.source().text(), code.source().externs());
        here = new Launch(Generated.instantiate(main), code.source().registers(), code.outputs());
      }
      int threads = Runtime.getRuntime().availableProcessors();
      return checked(Shipment.run(here, fidelity == Fidelity.WRITTEN_ORDER, arguments, threads), 0);
    }

    Shipment shipment() {
      if (shipment == null) {
        String text = code.source().text();
        shipment =
            new Shipment(
                Key.ofText(text).digest(),
                cache.classesOf(text),
                code.source().registers(),
                code.outputs(),
                fidelity == Fidelity.WRITTEN_ORDER);
      }
      return shipment;
    }

    /** Throws the user's error if the block that starts at this row met one. */
    List<Slab> checked(Part part, int firstRow) {
      Halt halt = part.halt();
      if (halt == null) {
        return part.slabs();
      }
      List<Trail.Element> elements = new ArrayList<>(halt.elements);
      if (!elements.isEmpty()) {
        Trail.Element outermost = elements.removeLast();
        List<Integer> index = new ArrayList<>(outermost.index());
        index.set(0, index.getFirst() + firstRow);
        elements.add(new Trail.Element(outermost.site(), index));
      }
      throw code.locate(new Halt(halt.site, halt.details, halt.words, elements));
    }
  }
}
