package fan.cost.record;

import fan.cost.record.Node.Bulk;
import fan.cost.record.Node.Division;
import fan.plan.Pass;
import fan.plan.Procedure;
import fan.plan.Schedule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something that a run is in the middle of, which gathers the nodes inside it. */
sealed interface Open {
  void add(Node node);

  void prune(Budget budget);

  /** Whether an ordinary pass that starts now would have the threads. */
  boolean hasThreads();

  /** An equation of the main program, or a problem that a recursion is solving. */
  final class Stretch implements Open {
    /** Null for an equation. */
    final @Nullable Procedure recursion;

    private final double start;
    List<Node> nodes = new ArrayList<>();

    float wordsIn;
    float estimate;
    List<Bulk> shared = List.of();

    /** How the problem is being divided, and its parts so far. */
    Division.Split split = Division.Split.NO;

    double size = Double.NaN;
    int chunk = 1;
    float estimateOfNext;
    final List<Branch> parts = new ArrayList<>();

    Stretch(@Nullable Procedure recursion, double start) {
      this.recursion = recursion;
      this.start = start;
    }

    boolean isDividing(Procedure procedure) {
      return procedure.equals(recursion) && !Double.isNaN(size);
    }

    @Override
    public void add(Node node) {
      nodes.add(node);
    }

    /** What was done since the last part, such as finding this one, goes with it. */
    double startOfNextPart(double now) {
      return parts.isEmpty() ? now : parts.getLast().end();
    }

    Branch close(double end, double wordsOut, Budget budget) {
      if (!parts.isEmpty()) {
        int number = Objects.requireNonNull(recursion).number();
        Node division = new Division(split, number, size, chunk, List.copyOf(parts), List.of());
        nodes.removeIf(node -> node.end() > division.start() && node.start() < division.end());
        if (budget.admits(division)) {
          int earlier = (int) nodes.stream().filter(node -> node.end() <= division.start()).count();
          nodes.add(earlier, division);
        }
      }
      return new Branch(start, end, wordsIn, (float) wordsOut, estimate, List.copyOf(nodes));
    }

    @Override
    public void prune(Budget budget) {
      nodes = budget.pruned(nodes);
      parts.replaceAll(budget::pruned);
    }

    @Override
    public boolean hasThreads() {
      return recursion == null;
    }
  }

  /** A pass. */
  final class Sweeping implements Open {
    final Pass pass;
    private final double start;
    private final int count;
    private final Node.Cut cut;
    private final double wordsIn;
    private final List<Bulk> shared;
    private final boolean hasThreads;
    private final List<ElementCosts> costs = new ArrayList<>();
    private final List<Double> estimates = new ArrayList<>();
    private final List<Node.Inner> inner = new ArrayList<>();

    /** For each operator: its operations, its uses and the words that they gave. */
    private final double[][] operators;

    private final double[] handed;
    private int element = -1;
    private int stage;
    private double stageStart;
    private double operatorStart;

    Sweeping(
        Pass pass,
        double start,
        Bulk input,
        List<Bulk> shared,
        Node.Cut cut,
        boolean threadsAround,
        Budget budget) {
      this.pass = pass;
      this.start = start;
      this.count = (int) input.elements();
      this.cut = cut;
      this.wordsIn = input.words();
      this.shared = shared;
      this.hasThreads =
          threadsAround && !pass.schedule().makesTasks() && (cut.few() || !pass.isParallel());
      this.operators = new double[pass.operators().size()][3];
      boolean pipe = pass.schedule().kind() == Schedule.Kind.PIPE;
      this.handed = new double[pipe ? pass.stages().size() : 0];
      while (costs.size() < Math.max(1, handed.length)) {
        costs.add(new ElementCosts(count, budget.totals()));
      }
    }

    void beginElement(double now) {
      beginStage(0, now);
      element++;
    }

    void estimate(double estimate) {
      estimates.add(estimate);
    }

    void beginStage(int next, double now) {
      if (element >= 0) {
        costs.get(stage).add(now - stageStart);
      }
      stage = next;
      stageStart = now;
    }

    void hand(int after, double words) {
      handed[after] += words / count;
    }

    void beginOperator(double now) {
      operatorStart = now;
    }

    void endOperator(int number, double now, double words) {
      operators[number][0] += now - operatorStart;
      operators[number][1]++;
      operators[number][2] += words;
    }

    /** An operator that was not watched is plain arithmetic, of which the plan says enough. */
    List<Node.Combining> combinings() {
      List<Node.Combining> all = new ArrayList<>();
      for (double[] seen : operators) {
        var function = pass.operators().get(all.size()).function();
        all.add(
            seen[1] > 0
                ? new Node.Combining(seen[0] / seen[1], seen[2] / seen[1])
                : new Node.Combining(
                    function.steps().stream().mapToInt(Marks::operationsOf).sum(),
                    function.results().size()));
      }
      return all;
    }

    int count() {
      return count;
    }

    /** Elements that were not watched all do the same. */
    Node.Sweep close(double now, double repeated, Bulk result, boolean once) {
      beginStage(0, now);
      return new Node.Sweep(
          start,
          now + repeated,
          pass,
          cut,
          new Node.Traffic(wordsIn, result, shared, once),
          element < 0 ? List.of(ElementCosts.even(count, now - start)) : List.copyOf(costs),
          List.copyOf(estimates),
          combinings(),
          Arrays.stream(handed).boxed().toList(),
          inner);
    }

    @Override
    public void add(Node node) {
      inner.add(new Node.Inner(Math.max(0, element), stage, node));
    }

    @Override
    public void prune(Budget budget) {
      budget.prune(inner);
    }

    @Override
    public boolean hasThreads() {
      return hasThreads;
    }
  }
}
