package fan.core.run;

import fan.core.data.Inputs;
import fan.cost.CostModel;
import fan.cost.Cutoff;
import fan.cost.Sizes;
import fan.cost.machine.Machines;
import fan.language.data.Data;
import fan.language.laws.Laws;
import fan.language.tree.Program;
import fan.runtime.Executable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A program's cut-offs on this computer, for the sizes of each run's inputs. Inferring them takes
 * longer than a short run, so runs of about the same sizes share theirs.
 */
public final class LocalCutoffs {
  private static final int SIGNIFICANT_BITS = 5;
  private static final int MOST_REMEMBERED = 1024;

  private final Program program;
  private final Laws laws;
  private final Map<List<Long>, double[]> remembered = new ConcurrentHashMap<>();

  private LocalCutoffs(Program program, Laws laws) {
    this.program = program;
    this.laws = laws;
  }

  /** Compiles a program that keeps to them. */
  public static Executable compile(Program chosen, Program original, Laws laws) {
    return Executable.compile(chosen, original, laws)
        .withCutoffs(new LocalCutoffs(chosen, laws)::of);
  }

  private double[] of(List<Data> inputs) {
    Map<String, Long> sizes = Inputs.of(program.header(), inputs).sizes();
    if (remembered.size() >= MOST_REMEMBERED) {
      remembered.clear();
    }
    return remembered.computeIfAbsent(
        sizes.values().stream().map(LocalCutoffs::rounded).toList(), _ -> infer(sizes));
  }

  private static long rounded(long size) {
    int dropped = Long.SIZE - Long.numberOfLeadingZeros(Math.abs(size)) - SIGNIFICANT_BITS;
    return dropped <= 0 ? size : size >> dropped << dropped;
  }

  private double[] infer(Map<String, Long> sizes) {
    CostModel model = new CostModel(Machines.named(Machines.LOCAL), Sizes.of(sizes), laws);
    return Cutoff.sizesOf(model.estimate(program).cutoffs());
  }
}
