package fan.cost.simulate;

import fan.cost.Memory;
import fan.cost.formula.Quantity;
import fan.cost.machine.Machine;
import fan.cost.machine.Parameter;
import fan.cost.profile.Timeline.Use;
import fan.cost.record.Node;
import fan.cost.simulate.Cutter.Level;
import fan.plan.Schedule;
import fan.plan.Sink;
import fan.plan.TaskGrain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Cuts one run of a pass into tasks: blocks, a farm's elements, or a pipe's stages. */
final class SweepCutter {
  private static final int ALL_STAGES = -1;

  private final Cutter cutter;
  private final Setting setting;
  private final Node.Sweep sweep;
  private final Schedule schedule;
  private final Level level;
  private final Agenda agenda;
  private final int equation;
  private final int count;
  private final double rate;

  /** The time of an element beyond that of its operations. */
  private final double touching;

  /** What is left of each element's time, once one thread has allocated the result. */
  private double left = 1;

  SweepCutter(Cutter cutter, Node.Sweep sweep, Level level, Agenda agenda) {
    this.cutter = cutter;
    this.setting = cutter.setting;
    this.sweep = sweep;
    this.schedule = sweep.pass().schedule();
    this.level = level;
    this.agenda = agenda;
    this.equation = agenda.equation();
    this.count = sweep.count();
    this.rate = setting.rates().of(equation);
    this.touching = level == Level.TOP && count > 0 ? setting.rates().touches(sweep) / count : 0;
  }

  void add() {
    int block = blockSize();
    int blocks = Math.ceilDiv(count, block);
    if (!isShared() || blocks < 2) {
      boolean lends = setting.sharesMemory() && (sweep.cut().few() || !sweep.pass().isParallel());
      addElements(
          0, count, ALL_STAGES, lends && level.hasThreads() ? Level.INSIDE : Level.TASK, agenda);
      agenda.work(rate * sweep.repeated());
      return;
    }
    if (level == Level.TOP) {
      cutter.share(sweep.traffic().shared(), agenda);
      allocate();
    }
    cutter.wake(level, agenda);
    if (schedule.kind() == Schedule.Kind.PIPE && !setting.scheduling().hasGenerator()) {
      addPipe(block, blocks);
    } else if (setting.tasksAreFree() && !sweep.operators().isEmpty()) {
      addTree(0, blocks, block, false, agenda);
      if (sweep.repeated() > 0) {
        addTree(0, blocks, block, true, agenda);
      }
    } else {
      addBlocks(block, blocks);
    }
  }

  private boolean isShared() {
    if (!sweep.pass().isParallel() || (schedule.threshold() != null && !sweep.cut().shared())) {
      return false;
    }
    boolean hasThreads = level == Level.TOP || (level == Level.INSIDE && setting.sharesMemory());
    if (!schedule.makesTasks() && !hasThreads) {
      return false;
    }
    if (setting.sharesMemory() && sweep.cut().few()) {
      return setting.tasksAreFree() && sweep.inner().isEmpty();
    }
    return sweep.cut().shared() || setting.tasksAreFree() || !setting.sharesMemory();
  }

  private int blockSize() {
    if (sweep.pass().isChunked()) {
      return sweep.cut().block();
    }
    if (setting.tasksAreFree()) {
      return setting.finest();
    }
    if (setting.sharesMemory()) {
      return sweep.cut().block();
    }
    return schedule.makesTasks()
        ? Math.max(sweep.cut().block(), worthAMessage())
        : Math.max(1, Math.ceilDiv(count, Math.max(1, setting.processors() - 1)));
  }

  /**
   * So many elements last while one processor sends a task to each of the others, as long as that
   * leaves plenty of tasks. The runtime sends no messages, so its own chunks are too small here.
   */
  private int worthAMessage() {
    double round = setting.processors() * setting.overheads().latency();
    double plenty = (double) TaskGrain.PLENTY_FOR_EACH_THREAD * setting.processors();
    return (int) Math.min(round * count / Math.max(1, sweep.operations()), count / plenty);
  }

  /** A fresh array is cleared by one thread before any other can start. A loop reuses its own. */
  private void allocate() {
    double whole = timeOf(0, count, ALL_STAGES) + rate * sweep.repeated();
    boolean stores = sweep.pass().sink() instanceof Sink.Store;
    if (setting.sharesMemory()
        && !setting.tasksAreFree()
        && stores
        && sweep.traffic().fresh()
        && whole > 0) {
      Quantity bytes = Quantity.of(Long.BYTES * sweep.traffic().result().words());
      double time = Math.min(whole / 2, new Memory(setting.machine()).allocating(bytes, 1).value());
      agenda.work(time);
      left = 1 - time / whole;
    }
  }

  private double timeOf(int from, int to, int stage) {
    double operations =
        stage == ALL_STAGES
            ? sweep.operationsOf(from, to) + touching * (to - from)
            : sweep.costs().get(stage).sum(from, to)
                + touching * (to - from) / sweep.costs().size();
    return rate * operations;
  }

  /** Their own work, with the tasks that they make spread evenly through it. */
  private void addElements(int from, int to, int stage, Level inside, Agenda into) {
    List<Node> nodes = new ArrayList<>();
    double own = left * timeOf(from, to, stage);
    for (Node.Inner inner : sweep.inner().subList(innerBefore(from), innerBefore(to))) {
      if (stage == ALL_STAGES || inner.stage() == stage) {
        nodes.add(inner.node());
        own -= rate * inner.node().operations();
      }
    }
    own = Math.max(0, own) / (nodes.size() + 1);
    into.work(own);
    for (Node node : nodes) {
      cutter.add(node, inside, into);
      into.work(own);
    }
  }

  /** How many inner nodes lie in the elements before a position. */
  private int innerBefore(int element) {
    Comparator<Node.Inner> neverEqual = (inner, _) -> inner.element() < element ? -1 : 1;
    List<Node.Inner> inner = sweep.inner();
    return inner.isEmpty() ? 0 : -1 - Collections.binarySearch(inner, inner.getFirst(), neverEqual);
  }

  private int edge(int number, int block) {
    return (int) Math.min(count, (long) number * block);
  }

  /** The blocks are handed out on demand, and then one thread combines their totals. */
  private void addBlocks(int block, int blocks) {
    int[] order =
        sweep.estimates().isEmpty()
            ? new int[0]
            : Order.largestFirst(count, block, sweep.estimates()::get);
    IntUnaryOperator numberOf = turn -> order.length == 0 ? turn : order[turn];
    double stalling = stalling(blocks);
    agenda.add(
        new Task.Fork(
            equation,
            blocks,
            turn -> blockOf(numberOf.applyAsInt(turn), block, stalling),
            Task.Offer.SEPARATE,
            isLazy()));
    double combining = sweep.operators().stream().mapToDouble(Node.Combining::operations).sum();
    boolean bins = sweep.pass().sink() instanceof Sink.Histogram;
    double totals = (blocks - 1) * (bins ? sweep.traffic().result().elements() : 1);
    agenda.spend(Use.OVERHEAD, rate * combining * totals);
  }

  /** Inside a task the runtime makes a farm's tasks only while they are wanted. */
  private boolean isLazy() {
    return !level.hasThreads() && !setting.tasksAreFree();
  }

  private Task blockOf(int number, int block, double stalling) {
    int from = edge(number, block);
    int to = edge(number + 1, block);
    double part = (to - from) / (double) count;
    double again = left * rate * sweep.repeated() * part;
    double work = left * timeOf(from, to, ALL_STAGES) + again;
    Agenda own = cutter.agenda(equation);
    addElements(from, to, ALL_STAGES, Level.TASK, own);
    own.work(again);
    own.spend(Use.MESSAGES, stalling * work);
    boolean totals =
        sweep.pass().sink() instanceof Sink.Reduce || sweep.pass().sink() instanceof Sink.Histogram;
    Node.Traffic traffic = sweep.traffic();
    return own.toTask(
        work, part * traffic.wordsIn(), (totals ? 1 : part) * traffic.result().words());
  }

  /**
   * How long a block waits for memory, for each unit of its work, once the processors together ask
   * for more than it can give. A pass that goes much faster than one core can read has found its
   * data in a cache, as the rounds of a tiled loop do.
   */
  private double stalling(int blocks) {
    Machine machine = setting.machine();
    double time = left * (timeOf(0, count, ALL_STAGES) + rate * sweep.repeated());
    double bytes = Long.BYTES * (sweep.traffic().wordsIn() + sweep.traffic().result().words());
    if (!setting.sharesMemory()
        || setting.tasksAreFree()
        || time < bytes * machine.get(Parameter.T_MEMORY) / 2
        || time == 0
        || bytes <= machine.get(Parameter.FAR_CACHE)) {
      return 0;
    }
    double eachByte = Math.max(time / bytes, machine.get(Parameter.T_MEMORY));
    int readers = Math.min(blocks, setting.processors());
    return readers == 1 ? 0 : Math.max(0, readers * machine.get(Parameter.T_BUS) / eachByte - 1);
  }

  /**
   * Totals are combined up a tree, and a scan's second sweep comes down one. Each block but the
   * first leaves one use of the operator to the tree, so the work stays the same.
   */
  private void addTree(int first, int end, int block, boolean downwards, Agenda into) {
    if (end - first == 1) {
      into.work(first == 0 ? 0 : -combiningAt(first, block, downwards));
      if (downwards) {
        into.work(timeOf(first, end, block, true));
      } else {
        addElements(edge(first, block), edge(end, block), ALL_STAGES, Level.TASK, into);
      }
      return;
    }
    int middle = (first + end) >>> 1;
    double combining = combiningAt(middle, block, downwards);
    into.work(downwards ? combining : 0);
    into.add(
        new Task.Fork(
            equation,
            2,
            half -> {
              int from = half == 0 ? first : middle;
              int to = half == 0 ? middle : end;
              Agenda own = cutter.agenda(equation);
              addTree(from, to, block, downwards, own);
              return own.toTask(timeOf(from, to, block, downwards), 0, 0);
            },
            Task.Offer.ABSORBABLE,
            false));
    into.work(downwards ? 0 : combining);
  }

  private double timeOf(int first, int end, int block, boolean secondSweep) {
    int from = edge(first, block);
    int to = edge(end, block);
    return secondSweep
        ? rate * sweep.repeated() * (to - from) / count
        : timeOf(from, to, ALL_STAGES);
  }

  private double combiningAt(int number, int block, boolean downwards) {
    double each =
        downwards
            ? sweep.repeated() / count
            : sweep.operators().stream().mapToDouble(Node.Combining::operations).sum();
    // A block that makes tasks of its own has no single stretch of work to take it from.
    boolean plain =
        downwards || innerBefore(edge(number, block)) == innerBefore(edge(number + 1, block));
    return plain ? Math.min(rate * each, timeOf(number, number + 1, block, downwards)) : 0;
  }

  /** A task for each stage, which takes its blocks in order from a bounded queue. */
  private void addPipe(int block, int blocks) {
    List<Task.Channel> channels = new ArrayList<>();
    for (double words : sweep.handed()) {
      channels.add(new Task.Channel(TaskGrain.QUEUE_LENGTH, block * words));
    }
    int last = channels.size() - 1;
    agenda.add(
        new Task.Fork(
            equation,
            channels.size(),
            stage -> {
              Agenda own = cutter.agenda(equation);
              for (int number = 0; number < blocks; number++) {
                if (stage > 0) {
                  own.add(new Task.Take(channels.get(stage - 1)));
                }
                addElements(edge(number, block), edge(number + 1, block), stage, Level.TASK, own);
                if (stage < last) {
                  own.add(new Task.Put(channels.get(stage)));
                }
              }
              return own.toTask(
                  left * timeOf(0, count, stage),
                  stage == 0 ? sweep.traffic().wordsIn() : 0,
                  stage == last ? sweep.traffic().result().words() : 0);
            },
            Task.Offer.TOGETHER,
            isLazy()));
  }
}
