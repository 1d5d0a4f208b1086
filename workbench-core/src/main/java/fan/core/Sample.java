package fan.core;

import fan.core.data.Inputs;
import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.tree.Program;
import fan.language.tree.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Inputs to try a program on: those that were given, and seeded random ones for the rest.
 *
 * @param sizes every size and Int input, by name
 */
public record Sample(List<Data> inputs, Map<String, Long> sizes) {
  private static final long SEED = 2001;
  private static final int MOST_ELEMENTS_LOG = 24;
  private static final long SMALLEST_TAKEN = 16;
  static final double COMFORTABLE_SECONDS = 0.2;

  /**
   * Sizes that neither the inputs nor the target give are made as large as is quick to run: on the
   * target's machine if that counts in seconds, and else on {@code laptop}.
   */
  public static Sample of(Workbench workbench, Program program, Inputs given, Target target) {
    Machine timed =
        target.machine().predictsSeconds() ? target.machine() : Machines.named("laptop");
    int rank =
        program.header().inputs().stream()
            .flatMap(port -> port.type().leaves().stream())
            .mapToInt(Type.Leaf::rank)
            .reduce(1, Math::max);
    Map<String, Long> fixed = given.sizes(target.sizes());
    for (long size = 1L << (MOST_ELEMENTS_LOG / rank); ; size /= 2) {
      Map<String, Long> sizes = new HashMap<>(fixed);
      for (String name : given.sizeNames()) {
        sizes.putIfAbsent(name, size);
      }
      if (size <= SMALLEST_TAKEN
          || sizes.equals(fixed)
          || workbench.cost(program, new Target(timed, sizes)).total().value()
              <= COMFORTABLE_SECONDS) {
        Map<String, Long> all = given.sizes(sizes);
        return new Sample(given.completeRandomly(all, SEED), new TreeMap<>(all));
      }
    }
  }

  /** Differs, but for a rare accident, whenever the inputs do. */
  public long digest() {
    long digest = sizes.hashCode();
    for (Data input : inputs) {
      for (Tensor leaf : input.leaves()) {
        for (int at = 0, count = leaf.count(); at < count; at++) {
          digest = Long.rotateLeft(digest ^ leaf.bits(at), 29) * 0x9E3779B97F4A7C15L + 1;
        }
      }
    }
    return digest;
  }

  /** As {@code " with n = 8000"}, or empty. */
  String describe() {
    List<String> each =
        sizes.entrySet().stream().map(size -> size.getKey() + " = " + size.getValue()).toList();
    return each.isEmpty() ? "" : " with " + String.join(", ", each);
  }
}
