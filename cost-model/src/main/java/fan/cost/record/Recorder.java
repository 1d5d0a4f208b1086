package fan.cost.record;

import fan.cost.profile.Equations;
import fan.cost.record.Node.Bulk;
import fan.cost.record.Node.Division;
import fan.cost.record.Node.Movement;
import fan.cost.record.Open.Stretch;
import fan.cost.record.Open.Sweeping;
import fan.plan.Pass;
import fan.plan.Plan;
import fan.plan.Probe;
import fan.plan.Procedure;
import fan.plan.Stage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds the recording of one run, from the marks that {@link Marks} puts in its code. */
public final class Recorder {
  final long[] counter = new long[1];

  private final Equations equations;
  private final Marks marks;
  private final Budget budget;
  private final List<Recording.Section> sections = new ArrayList<>();

  /** The innermost first. The last is always an equation. */
  private final Deque<Open> open = new ArrayDeque<>();

  private int equation;

  /** Operations that follow from sizes, so that the code does not count them itself. */
  private double charged;

  /** How many passes and strategies around the run keep it on one thread from here down. */
  private int hidden;

  /** The pass whose elements are being watched, which is the one at the edge of what is hidden. */
  private @Nullable Sweeping watched;

  /**
   * Takes the costs that were given for {@code extern} functions, by their names in formulas, such
   * as {@code t_f}.
   */
  public Recorder(Plan plan, Equations equations, Map<String, Double> settings) {
    this(plan, equations, settings, Budget.USUAL);
  }

  /** Keeps about so many subproblems at most. */
  public Recorder(Plan plan, Equations equations, Map<String, Double> settings, long room) {
    this.equations = equations;
    this.marks = new Marks(this, plan, equations, settings);
    this.budget = new Budget(room);
    open.push(new Stretch(null, 0));
  }

  /** What to compile the plan with, and to run it with once. */
  public Probe probe() {
    return marks;
  }

  /** After that run. */
  public Recording finish() {
    beginEquation(equation);
    return new Recording(equations, List.copyOf(sections), budget.floor());
  }

  double now() {
    return (double) counter[0] + charged;
  }

  void charge(double operations) {
    charged += operations;
  }

  void hide(int more) {
    hidden += more;
  }

  void beginEquation(int next) {
    Branch body = ((Stretch) open.pop()).close(now(), 0, budget);
    sections.add(new Recording.Section(equation, body));
    open.push(new Stretch(null, now()));
    equation = next;
  }

  /** Whether the run is between the passes of the main program. */
  boolean isAtTop() {
    return hidden == 0 && open.size() == 1;
  }

  /** For a step at the top that has just done so many operations. */
  void move(Movement.Kind kind, double operations, List<Bulk> bulk) {
    List<Node> nodes = ((Stretch) open.element()).nodes;
    if (operations == 0
        && !nodes.isEmpty()
        && nodes.getLast() instanceof Movement last
        && last.kind() == kind
        && last.operations() == 0
        && last.bulk().equals(bulk)) {
      nodes.set(
          nodes.size() - 1, new Movement(last.start(), last.end(), kind, bulk, last.times() + 1));
    } else {
      add(new Movement(now() - operations, now(), kind, bulk, 1));
    }
  }

  private void add(Node node) {
    if (budget.admits(node)) {
      open.element().add(node);
    }
    makeRoom();
  }

  private void makeRoom() {
    budget.makeRoom(now(), this::pruneAll);
  }

  private void pruneAll() {
    sections.replaceAll(each -> new Recording.Section(each.equation(), budget.pruned(each.body())));
    open.forEach(each -> each.prune(budget));
  }

  /**
   * An ordinary pass that has no threads is no node, but the tasks that its elements make are.
   *
   * @param figures of its input, then of the arrays that it shares
   */
  void beginPass(Pass pass, boolean makesTasksInside, Node.Cut cut, Supplier<List<Bulk>> figures) {
    boolean threads = hidden == 0 && open.element().hasThreads();
    if (hidden > 0 || !(threads || makesTasksInside || pass.schedule().makesTasks())) {
      hidden++;
      return;
    }
    List<Bulk> bulk = figures.get();
    List<Bulk> shared = List.copyOf(bulk.subList(1, bulk.size()));
    Sweeping sweeping = new Sweeping(pass, now(), bulk.getFirst(), shared, cut, threads, budget);
    open.push(sweeping);
    if (!makesTasksInside && !sweeping.hasThreads()) {
      watched = sweeping;
      hidden++;
    }
  }

  /** The innermost pass, if it is one that is being recorded. */
  @Nullable Sweeping sweeping() {
    if (hidden > 0) {
      return hidden == 1 ? watched : null;
    }
    return open.element() instanceof Sweeping sweeping ? sweeping : null;
  }

  void endPass(boolean once, Supplier<Bulk> result) {
    Sweeping sweeping = sweeping();
    hidden = Math.max(0, hidden - 1);
    if (sweeping == null) {
      return;
    }
    watched = null;
    open.pop();
    double repeated = 0;
    if (isAtTop() && sweeping.pass.isParallel()) {
      long scans = sweeping.pass.stages().stream().filter(Stage.Scan.class::isInstance).count();
      for (Node.Combining scan : sweeping.combinings().subList(0, (int) scans)) {
        repeated += sweeping.count() * scan.operations();
      }
    }
    Node.Sweep sweep = sweeping.close(now(), repeated, result.get(), once);
    charge(repeated);
    add(sweep);
  }

  void beginProblem(Procedure recursion, double words, Supplier<List<Bulk>> shared) {
    if (hidden > 0) {
      return;
    }
    Stretch whole = dividing(recursion);
    Stretch problem;
    if (whole == null) {
      problem = new Stretch(recursion, now());
      problem.shared = isAtTop() ? shared.get() : List.of();
    } else {
      problem = new Stretch(recursion, whole.startOfNextPart(now()));
      problem.estimate = whole.estimateOfNext;
    }
    problem.wordsIn = (float) words;
    open.push(problem);
  }

  /** The innermost problem, unless the run is hidden. */
  @Nullable Stretch problem() {
    return hidden == 0 && open.element() instanceof Stretch stretch ? stretch : null;
  }

  private @Nullable Stretch dividing(Procedure recursion) {
    return open.element() instanceof Stretch whole && whole.isDividing(recursion) ? whole : null;
  }

  void endProblem(Procedure recursion, double words) {
    if (hidden > 0) {
      return;
    }
    Stretch problem = (Stretch) open.pop();
    Branch solved = problem.close(now(), words, budget);
    Stretch whole = dividing(recursion);
    if (whole == null) {
      add(
          new Division(
              Division.Split.NO,
              recursion.number(),
              Double.NaN,
              1,
              List.of(solved),
              problem.shared));
    } else {
      whole.parts.add(solved);
      makeRoom();
    }
  }
}
