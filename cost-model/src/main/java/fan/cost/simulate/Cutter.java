package fan.cost.simulate;

import fan.cost.Cutoff;
import fan.cost.profile.Timeline.Use;
import fan.cost.record.Branch;
import fan.cost.record.Node;
import fan.cost.record.Node.Division;
import fan.cost.record.Recording;
import fan.plan.Schedule;
import fan.plan.TaskGrain;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Cuts a recording into the tasks that one machine would run: by the program's strategies, and
 * where it has none, as the runtime does. {@link SweepCutter} has the passes.
 */
final class Cutter {
  /** Where in the program a node lies. */
  enum Level {
    /** Between the passes of the main program. */
    TOP,
    /** Inside something that runs on one thread, and leaves the others free for passes. */
    INSIDE,
    /** Inside a recursion that has not made tasks so far. */
    RECURSION,
    TASK;

    boolean hasThreads() {
      return this == TOP || this == INSIDE;
    }
  }

  final Setting setting;
  private final Recording recording;
  private final double work;
  private final Map<Integer, Double> inferred = new HashMap<>();

  Cutter(Recording recording, Setting setting, List<Cutoff> cutoffs) {
    cutoffs.stream()
        .filter(Cutoff::isInferred)
        .forEach(each -> inferred.put(each.number(), each.size()));
    this.recording = recording;
    this.setting = setting;
    this.work = setting.rates().workOf(recording);
  }

  Task main() {
    Agenda agenda = agenda(0);
    for (Recording.Section section : recording.sections()) {
      agenda.beginEquation(section.equation());
      add(section.body(), Level.TOP, agenda);
    }
    for (int equation = 0; equation < recording.equations().count(); equation++) {
      agenda.beginEquation(equation);
      agenda.work(setting.rates().unexplained(equation));
    }
    if (!setting.overheads().areFree()) {
      agenda.spend(Use.OVERHEAD, setting.rates().paused());
    }
    return agenda.toTask(work, 0, 0);
  }

  Agenda agenda(int equation) {
    return new Agenda(equation, setting.processors());
  }

  private void add(Branch branch, Level level, Agenda agenda) {
    double rate = setting.rates().of(agenda.equation());
    double done = branch.start();
    for (Node node : branch.nodes()) {
      agenda.work(rate * (node.start() - done));
      add(node, level, agenda);
      done = node.end();
    }
    agenda.work(rate * (branch.end() - done));
  }

  void add(Node node, Level level, Agenda agenda) {
    switch (node) {
      case Node.Movement moved -> add(moved, agenda);
      case Node.Division division -> add(division, level, agenda);
      case Node.Sweep sweep when level == Level.TOP && runsInLockstep(sweep) ->
          new Collectives(setting, agenda).add(sweep);
      case Node.Sweep sweep -> new SweepCutter(this, sweep, level, agenda).add();
    }
  }

  private boolean runsInLockstep(Node.Sweep sweep) {
    Schedule schedule = sweep.pass().schedule();
    return setting.runsInLockstep()
        && !schedule.makesTasks()
        && !sweep.pass().isChunked()
        && (schedule.threshold() == null || sweep.cut().shared());
  }

  /** On a shared memory it is a view, or else one thread's work. */
  private void add(Node.Movement moved, Agenda agenda) {
    int equation = agenda.equation();
    double time =
        setting.rates().of(equation) * (moved.operations() + setting.rates().touches(moved));
    if (setting.runsInLockstep()) {
      new Collectives(setting, agenda).add(moved);
    } else if (time > 0 && !setting.sharesMemory() && setting.tasksAreFree()) {
      int pieces = Math.ceilDiv((int) moved.bulk().getFirst().elements(), setting.finest());
      Agenda piece = agenda(equation);
      piece.work(time / pieces);
      Task each = piece.toTask(time / pieces, 0, 0);
      agenda.add(new Task.Fork(equation, pieces, _ -> each, Task.Offer.SEPARATE, false));
    } else {
      agenda.work(time);
    }
  }

  private void add(Division division, Level level, Agenda agenda) {
    if (level == Level.TOP) {
      share(division.shared(), agenda);
    }
    int equation = agenda.equation();
    List<Branch> parts = division.parts();
    int chunk = division.chunk();
    int tasks = Math.ceilDiv(parts.size(), chunk);
    Division.Split split = splitOf(division, equation);
    if (split == Division.Split.NO || tasks == 1) {
      parts.forEach(part -> add(part, level == Level.TASK ? level : Level.RECURSION, agenda));
      return;
    }
    wake(level, agenda);
    int[] order = Order.largestFirst(parts.size(), chunk, each -> parts.get(each).estimate());
    agenda.add(
        new Task.Fork(
            equation,
            tasks,
            turn -> {
              int first = order[turn] * chunk;
              return taskOf(parts.subList(first, Math.min(parts.size(), first + chunk)), equation);
            },
            Task.Offer.ABSORBABLE,
            split == Division.Split.IF_WANTED));
  }

  private Division.Split splitOf(Division division, int equation) {
    Scheduling scheduling = setting.scheduling();
    boolean eager = scheduling.creation() == Scheduling.Creation.EAGER;
    Double cutoff = inferred.get(division.recursion());
    boolean splits;
    if (scheduling.cutoff().isPresent()) {
      splits = division.size() >= (double) scheduling.cutoff().getAsLong();
    } else if (division.split() != Division.Split.IF_WANTED) {
      return division.split();
    } else if (setting.tasksAreFree() || (eager && !scheduling.hasGenerator())) {
      splits = true;
    } else if (cutoff != null && division.size() < cutoff && setting.keepsCutoffs()) {
      splits = false;
    } else if (scheduling.hasGenerator()) {
      // Executors cannot divide, so the generator goes on until there is plenty for each.
      double plenty = (double) TaskGrain.PLENTY_FOR_EACH_THREAD * setting.processors();
      splits = setting.rates().of(equation) * division.operations() > work / plenty;

    } else if (setting.sharesMemory()) {
      return Division.Split.IF_WANTED;
    } else {
      // The runtime's rule counts on thieves that come at once, so here the grain alone decides.
      splits = cutoff != null || division.operations() >= setting.overheads().grain();
    }
    return splits ? Division.Split.YES : Division.Split.NO;
  }

  private Task taskOf(List<Branch> parts, int equation) {
    Agenda agenda = agenda(equation);
    double wordsIn = 0;
    double wordsOut = 0;
    for (Branch part : parts) {
      add(part, Level.TASK, agenda);
      wordsIn += part.wordsIn();
      wordsOut += part.wordsOut();
    }
    double operations = parts.getLast().end() - parts.getFirst().start();
    return agenda.toTask(setting.rates().of(equation) * operations, wordsIn, wordsOut);
  }

  /** Gives every processor the arrays that all the tasks read. */
  void share(List<Node.Bulk> arrays, Agenda agenda) {
    if (setting.runsInLockstep()) {
      new Collectives(setting, agenda).gather(arrays, 1);
    } else if (!setting.sharesMemory()
        && setting.scheduling().hasGenerator()
        && !arrays.isEmpty()) {
      double words = arrays.stream().mapToDouble(Node.Bulk::words).sum();
      agenda.spend(Use.MESSAGES, (setting.processors() - 1) * setting.overheads().message(words));
    }
  }

  void wake(Level level, Agenda agenda) {
    if (level != Level.TASK && setting.processors() > 1) {
      agenda.spend(Use.OVERHEAD, setting.overheads().waking());
    }
  }
}
