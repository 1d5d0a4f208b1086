package fan.cost.simulate;

import fan.cost.record.Node;
import fan.cost.record.Recording;
import java.util.function.IntToDoubleFunction;

/**
 * Turns a recording's operations into a machine's unit. Where that is the second, each equation has
 * a speed of its own, since lanes, caches and Java methods make one operation unlike another.
 */
public final class Rates {
  /** For a machine whose unit is the operation. */
  public static final Rates COUNTED = new Rates(new double[0], new double[0], 0);

  private final double[] perOperation;
  private final double[] unexplained;
  private final double paused;

  private Rates(double[] perOperation, double[] unexplained, double paused) {
    this.paused = paused;
    this.perOperation = perOperation;
    this.unexplained = unexplained;
  }

  /**
   * Spreads each equation's time on one processor over what it was recorded doing.
   *
   * @param paused the time beyond that for which the garbage collector stops every processor
   */
  public static Rates spreading(Recording recording, IntToDoubleFunction seconds, double paused) {
    double[] weights = new double[recording.equations().count()];
    for (Recording.Section section : recording.sections()) {
      weights[section.equation()] +=
          section.body().operations()
              + section.body().nodes().stream().mapToDouble(Rates::touchesOf).sum();
    }
    Rates rates = new Rates(new double[weights.length], new double[weights.length], paused);
    for (int each = 0; each < weights.length; each++) {
      if (weights[each] > 0) {
        rates.perOperation[each] = seconds.applyAsDouble(each) / weights[each];
      } else {
        rates.unexplained[each] = seconds.applyAsDouble(each);
      }
    }
    return rates;
  }

  /** Loads and stores, which take time although Table 1 does not count them. */
  private static double touchesOf(Node node) {
    return switch (node) {
      case Node.Sweep sweep -> sweep.count() * (sweep.pass().inputs().size() + 1.0);
      case Node.Movement moved when moved.kind() == Node.Movement.Kind.JOIN ->
          moved.times() * moved.bulk().getFirst().words();
      default -> 0;
    };
  }

  public double paused() {
    return paused;
  }

  private boolean counts() {
    return perOperation.length == 0;
  }

  double of(int equation) {
    return counts() ? 1 : perOperation[equation];
  }

  /** What a node of the main program weighs beyond its operations, in operations. */
  double touches(Node node) {
    return counts() ? 0 : touchesOf(node);
  }

  /** The time of an equation in which nothing was counted, such as one that only stores a view. */
  double unexplained(int equation) {
    return counts() ? 0 : unexplained[equation];
  }

  /** The whole recording's time on one processor. */
  public double workOf(Recording recording) {
    double work = 0;
    for (Recording.Section section : recording.sections()) {
      double touches = section.body().nodes().stream().mapToDouble(this::touches).sum();
      work += of(section.equation()) * (section.body().operations() + touches);
    }
    for (double rest : unexplained) {
      work += rest;
    }
    return work;
  }
}
