package fan.cost.record;

import fan.plan.Pass;
import java.util.List;

/**
 * A part of a recorded run that several processors could share, or that moves data. The run counts
 * its operations as it goes, and a node lies between two such counts. What lies between nodes is
 * work for one processor.
 */
public sealed interface Node {
  double start();

  double end();

  default double operations() {
    return end() - start();
  }

  /** The size of an array. */
  record Bulk(double elements, double words) {
    /** Of the largest block, when it is spread over so many processors. */
    public double wordsInABlock(int processors) {
      return elements == 0 ? 0 : Math.ceil(elements / processors) * words / elements;
    }
  }

  /**
   * A step between the passes that arranges an array or reads from one.
   *
   * @param times how many alike followed each other; {@code bulk} is that of one
   */
  record Movement(double start, double end, Kind kind, List<Bulk> bulk, double times)
      implements Node {

    /** How the data moves. */
    public enum Kind {
      /** One element to everyone; its bulk is that element. */
      READ,
      /** Within each processor. */
      COPY,
      /** Whole arrays to everyone. */
      GATHER,
      /** Its bulk is the halo. */
      HALO,
      SHIFT,
      /** From everyone to everyone, as a view. */
      EXCHANGE,
      /** The same, into a new array. */
      JOIN,
      SORT
    }
  }

  /**
   * The parts of one problem of a {@code divcon} or a tournament; or the whole problem, alone.
   *
   * @param recursion the number of its procedure
   * @param size what a threshold is compared with; NaN where there is no choice to make
   * @param chunk how many parts make one task
   * @param shared the arrays that a whole problem's functions read from around it
   */
  record Division(
      Split split, int recursion, double size, int chunk, List<Branch> parts, List<Bulk> shared)
      implements Node {

    /** Whether the parts become tasks. */
    public enum Split {
      NO,
      YES,
      /** The program does not say, so they do while other processors could use them. */
      IF_WANTED
    }

    @Override
    public double start() {
      return parts.getFirst().start();
    }

    @Override
    public double end() {
      return parts.getLast().end();
    }
  }

  /**
   * One run of a pass. Its operations are those of its elements, and then those of a parallel
   * scan's second sweep.
   *
   * @param costs of its elements; a pipe has one for each stage
   * @param estimates what {@code using largestFirst} made of each element; or empty
   * @param operators one for each of the pass's
   * @param handed for a pipe, the words of an element after each stage
   * @param inner the nodes inside its elements, in their order
   */
  record Sweep(
      double start,
      double end,
      Pass pass,
      Cut cut,
      Traffic traffic,
      List<ElementCosts> costs,
      List<Double> estimates,
      List<Combining> operators,
      List<Double> handed,
      List<Inner> inner)
      implements Node {

    public int count() {
      return costs.getFirst().count();
    }

    /** Of the elements from one position up to another, in all the stages. */
    public double operationsOf(int from, int to) {
      double sum = 0;
      for (ElementCosts stage : costs) {
        sum += stage.sum(from, to);
      }
      return sum;
    }

    /** Of a parallel scan's second sweep. */
    public double repeated() {
      return Math.max(0, operations() - operationsOf(0, count()));
    }
  }

  /**
   * How the runtime cuts a pass.
   *
   * @param few whether the threads go to the passes inside its elements
   */
  record Cut(int block, boolean shared, boolean few) {}

  /**
   * The data of a pass.
   *
   * @param shared the arrays that its functions read from around it
   * @param fresh whether it runs once, and so has no earlier result whose memory it could reuse
   */
  record Traffic(double wordsIn, Bulk result, List<Bulk> shared, boolean fresh) {}

  /** The mean operations of one use of an operator, and the words that it gives. */
  record Combining(double operations, double words) {}

  /** A node inside one element of a pass, and for a pipe inside one stage. */
  record Inner(int element, int stage, Node node) {}
}
