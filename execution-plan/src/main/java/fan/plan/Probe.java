package fan.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows a run of a plan from the inside. The compiler asks it what to count and where to put
 * marks. The code then runs on one thread, depth first, and tells it of each mark that it reaches.
 */
public interface Probe {
  /**
   * Each value that a mark shows fills so many figures: an array's elements, all the scalars in it
   * and its last size; or a scalar itself, and two ones.
   */
  int FIGURES_OF_A_VALUE = 3;

  /** A place in the code, and the values that the probe wants to see there. */
  record Mark(int number, List<Value> shown) {}

  /** What running a step adds to the counter, apart from the blocks and the procedure in it. */
  int operationsIn(Step step);

  /** For a step of the plan's main block, ahead of any other mark. */
  @Nullable Mark atTop(Step step);

  /**
   * For a pass, three more figures follow, which say how the runtime would cut it: the elements in
   * a task, whether threads take part, and whether they go to the passes inside it instead.
   */
  @Nullable Mark before(Step step);

  @Nullable Mark after(Step step);

  /** At the start of each element. It shows that element of each array of Reals that it names. */
  @Nullable Mark inEachElement(Pass pass);

  @Nullable Mark entering(Block block);

  @Nullable Mark leaving(Block block);

  /** Where the code counts, in its only entry. */
  long[] counter();

  /** Where the code shows values. It is asked for once all the marks have been placed. */
  double[] figures();

  void reach(int mark);
}
