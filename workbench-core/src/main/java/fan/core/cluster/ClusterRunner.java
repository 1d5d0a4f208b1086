package fan.core.cluster;

import fan.core.data.Inputs;
import fan.core.run.Runner;
import fan.language.data.Data;
import fan.language.source.Diagnostic;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A program that is ready to run on a cluster. It takes no notice of a number of threads. */
public interface ClusterRunner extends Runner {
  /** Names each step that cannot be distributed, or that its blocks take in turn. */
  List<Diagnostic> notes();

  /**
   * The executors read the inputs that were {@link Inputs#leaveOnDisk left on disk}, and write the
   * {@code .npy} files among the outputs.
   *
   * @param files where to save outputs, by name
   * @return the other outputs, by name, in the header's order
   */
  Map<String, Data> run(Inputs inputs, Map<String, Path> files);

  /**
   * For timing, as the paper's model has it: inputs are distributed when they are first seen, and
   * must not change; outputs stay on the executors, so that a run gives none.
   */
  Runner resident();
}
