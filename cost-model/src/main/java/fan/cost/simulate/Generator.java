package fan.cost.simulate;

import fan.cost.machine.Overheads;
import fan.cost.profile.Timeline.Listener;
import fan.cost.profile.Timeline.Use;
import fan.cost.profile.Timeline.Wait;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Replays tasks on GLU's generator and executors. The generator, processor 0, runs every task that
 * has children. It sends each of the others to an idle executor, and takes in its result. A message
 * takes up both of its ends, so the generator is in the end what holds a machine back.
 */
final class Generator {
  private static final int GENERATOR = 0;

  private final Clock clock = new Clock();
  private final int processors;
  private final Overheads overheads;
  private final Listener listener;
  private final boolean priorities;

  private final Deque<Fiber> own = new ArrayDeque<>();
  private final Queue<Fiber> ripe;
  private final Queue<Fiber> results = new ArrayDeque<>();
  private final Queue<Integer> idle = new ArrayDeque<>();
  private int executorsUsed;
  private boolean busy;

  Generator(int processors, Overheads overheads, Scheduling scheduling, Listener listener) {
    this.processors = processors;
    this.overheads = overheads;
    this.listener = listener;
    this.priorities = scheduling.priorities();
    this.ripe =
        priorities
            ? new PriorityQueue<>(Comparator.comparingDouble(fiber -> -fiber.task.work()))
            : new ArrayDeque<>();
  }

  void replay(Task main) {
    own.push(new Fiber(main, null, false));
    moveOn();
    clock.run();
  }

  /** Executors are served first, since they wait for the generator and it for nobody. */
  private void moveOn() {
    busy = true;
    if (!ripe.isEmpty() && (executorsUsed < processors - 1 || !idle.isEmpty())) {
      send(ripe.remove(), idle.isEmpty() ? ++executorsUsed : idle.remove());
    } else if (!results.isEmpty()) {
      receive(results.remove());
    } else if (!own.isEmpty()) {
      Fiber next = own.pop();
      listener.waited(Wait.RUNNABLE, 1, next.since, clock.now());
      spend(GENERATOR, Use.OVERHEAD, next, next.resuming, () -> run(next));
    } else {
      busy = false;
    }
  }

  private void send(Fiber task, int executor) {
    listener.waited(Wait.RUNNABLE, 1, task.since, clock.now());
    task.home = executor;
    Runnable sent =
        () -> {
          spend(executor, Use.OVERHEAD, task, overheads.switching(), () -> run(task));
          moveOn();
        };
    Runnable created = () -> transfer(task, task.task.wordsIn(), sent);
    spend(GENERATOR, Use.OVERHEAD, task, overheads.creating(), created);
  }

  private void receive(Fiber task) {
    listener.waited(Wait.BLOCKED, 1, task.since, clock.now());
    transfer(
        task,
        task.task.wordsOut(),
        () -> {
          idle.add(task.home);
          deliver(task);
        });
  }

  private void transfer(Fiber task, double words, Runnable then) {
    spend(task.home, Use.MESSAGES, task, overheads.message(words), () -> {});
    spend(GENERATOR, Use.MESSAGES, task, overheads.message(words), then);
  }

  private void run(Fiber fiber) {
    List<Task.Action> actions = fiber.task.actions();
    if (fiber.nextAction == actions.size()) {
      finish(fiber);
      return;
    }
    switch (actions.get(fiber.nextAction++)) {
      case Task.Spend(Use use, int equation, double time) -> {
        fiber.owner.size += use == Use.WORK ? time : 0;
        spend(fiber.home, use, equation, time, () -> run(fiber));
      }
      case Task.Fork fork -> fork(fiber, fork);
      case Task.Put _, Task.Take _, Lockstep _ ->
          throw new IllegalStateException("executors do not talk to each other");
    }
  }

  private void fork(Fiber parent, Task.Fork fork) {
    parent.fork(fork, priorities, clock.now());
    parent.since = clock.now();
    Deque<Fiber> kept = new ArrayDeque<>();
    while (parent.started < parent.children) {
      boolean stays = processors == 1 || parent.nextChild().forks();
      Fiber child = parent.startChild(stays);
      child.since = clock.now();
      child.resuming = overheads.sparking();
      (stays ? kept : ripe).add(child);
    }
    kept.reversed().forEach(own::push);
    moveOn();
  }

  private void finish(Fiber fiber) {
    if (!fiber.isAbsorbed()) {
      listener.ended(fiber.task.equation(), fiber.size);
    }
    if (fiber.home == GENERATOR) {
      deliver(fiber);
      return;
    }
    fiber.since = clock.now();
    results.add(fiber);
    if (!busy) {
      moveOn();
    }
  }

  private void deliver(Fiber child) {
    Fiber parent = child.parent;
    if (parent != null && --parent.unfinished == 0) {
      listener.waited(Wait.BLOCKED, 1, parent.since, clock.now());
      parent.since = clock.now();
      own.push(parent);
    }
    moveOn();
  }

  private void spend(int processor, Use use, Fiber fiber, double time, Runnable then) {
    spend(processor, use, fiber.task.equation(), time, then);
  }

  private void spend(int processor, Use use, int equation, double time, Runnable then) {
    if (time > 0) {
      listener.occupied(processor, use, equation, clock.now(), clock.now() + time);
    }
    clock.after(time, then);
  }
}
