package fan.runtime;

import fan.language.cache.CacheFolder;
import fan.language.data.Data;
import fan.language.tree.Program;
import fan.plan.Plan;
import fan.plan.Probe;
import fan.plan.lower.Fidelity;
import fan.plan.lower.Kernels;
import fan.runtime.load.ClassCache;
import fan.runtime.support.Worker;
import java.util.List;

/** Runs a plan once on the calling thread, compiled so that a probe can follow it. */
public final class ProbedRun {
  private ProbedRun() {}

  /** False if the run met an error, which only a run in the written order can put into words. */
  public static boolean attempt(Program program, Plan plan, Probe probe, List<Data> inputs) {
    Generated generated =
        Generated.of(
            plan,
            Kernels.probed(plan, probe, program.entry().span()),
            Fidelity.PROBED,
            program.entry().span());
    Compiled compiled =
        new Compiled(program, generated, new ClassCache(CacheFolder.standard().resolve("classes")));
    Worker worker = compiled.launch.worker(1);
    worker.counter = probe.counter();
    worker.figures = probe.figures();
    worker.laps = probe::reach;
    return compiled.attempt(inputs, worker).isPresent();
  }
}
