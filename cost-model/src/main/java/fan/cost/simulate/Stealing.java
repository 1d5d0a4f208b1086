package fan.cost.simulate;

import fan.cost.machine.Overheads;
import fan.cost.profile.Timeline.Listener;
import fan.cost.profile.Timeline.Use;
import fan.cost.profile.Timeline.Wait;
import fan.cost.simulate.Pools.Processor;
import fan.plan.TaskGrain;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Replays tasks by work stealing, after GranSim (Loidl's thesis, chapter 3). A processor takes the
 * newest of its own tasks, and with none it asks another for the oldest. It is never held up by a
 * task that waits, and a task that can go on may be stolen too. So where messages are free, no
 * processor idles while there is work, which is what Brent's bound needs.
 */
final class Stealing {
  /** Where and when an item was put in a queue. */
  private record Item(int processor, double time) {}

  /** What is in a channel, and whichever of its two tasks is waiting for the other. */
  private static final class Queue {
    final Deque<Item> items = new ArrayDeque<>();
    @Nullable Fiber waiting;
  }

  private final Clock clock = new Clock();
  private final Map<Task.Channel, Queue> queues = new HashMap<>();
  private final int processors;
  private final Pools pools;
  private final Overheads overheads;
  private final Listener listener;
  private final boolean eager;
  private final boolean priorities;

  Stealing(int processors, Overheads overheads, Scheduling scheduling, Listener listener) {
    this.processors = processors;
    this.pools = new Pools(processors, scheduling.seed());
    this.overheads = overheads;
    this.listener = listener;
    this.eager = scheduling.creation() == Scheduling.Creation.EAGER;
    this.priorities = scheduling.priorities();
  }

  /** Gives the time of the last event. */
  double replay(Task main) {
    Processor first = pools.anIdleOne();
    pools.set(first, true, false);
    run(new Fiber(main, null, false), first);
    clock.run();
    return clock.now();
  }

  /** Does a task's next action, and arranges for the one after it. */
  private void run(Fiber fiber, Processor at) {
    fiber.home = at.number;
    List<Task.Action> actions = fiber.task.actions();
    if (fiber.nextAction == actions.size()) {
      finish(fiber, at);
      return;
    }
    switch (actions.get(fiber.nextAction++)) {
      case Task.Spend(Use use, int equation, double time) -> {
        fiber.owner.size += use == Use.WORK ? time : 0;
        spend(at, use, equation, time, () -> run(fiber, at));
      }
      case Lockstep phases ->
          clock.at(phases.run(clock.now(), overheads, listener), () -> run(fiber, at));
      case Task.Fork fork -> fork(fiber, fork, at);
      case Task.Put(Task.Channel channel) -> put(fiber, channel, at);
      case Task.Take(Task.Channel channel) -> take(fiber, channel, at);
    }
  }

  private void spend(Processor at, Use use, int equation, double time, Runnable then) {
    if (time > 0) {
      listener.occupied(at.number, use, equation, clock.now(), clock.now() + time);
    }
    clock.after(time, then);
  }

  private void fork(Fiber parent, Task.Fork fork, Processor at) {
    parent.fork(fork, priorities, clock.now());
    boolean enough =
        parent.content || processors == 1 || at.batches >= TaskGrain.MOST_WAITING_BATCHES;
    parent.keeps = fork.lazy() && enough && !eager;
    if (eager) {
      createNext(parent, at);
    } else if (parent.keeps && (parent.content || fork.offer() == Task.Offer.TOGETHER)) {
      doWhole(parent, at);
    } else {
      if (!parent.keeps) {
        offer(parent, parent.children, at);
      }
      join(parent, at);
    }
  }

  /** All the children as one stretch of work, where none of them will be offered or divided. */
  private void doWhole(Fiber parent, Processor at) {
    double work = 0;
    for (; parent.started < parent.children; parent.started++) {
      work += parent.nextChild().work();
    }
    parent.owner.size += work;
    spend(at, Use.WORK, parent.forkedFor, work, () -> run(parent, at));
  }

  private void createNext(Fiber parent, Processor at) {
    Runnable created =
        () -> {
          offer(parent, 1, at);
          if (parent.offered < parent.children) {
            createNext(parent, at);
            sendThieves();
          } else {
            suspend(parent, at);
          }
        };
    spend(at, Use.OVERHEAD, parent.forkedFor, overheads.creating(), created);
  }

  private void offer(Fiber parent, int children, Processor at) {
    if (!parent.hasChildrenOnOffer()) {
      pools.add(parent);
      at.batches++;
    }
    parent.offered += children;
    pools.changeSpare(at, children);
  }

  /** Goes on with a child that nobody took, or after the last child, or else with other work. */
  private void join(Fiber parent, Processor at) {
    if (parent.keeps && parent.unfinished > 0) {
      Fiber child = parent.startChild(true);
      clock.after(0, () -> run(child, at));
    } else if (parent.absorbs && parent.hasChildrenOnOffer() && parent.home == at.number) {
      Fiber child = nextChild(parent, true);
      double sparking = parent.started > 1 ? overheads.sparking() : 0;
      spend(at, Use.OVERHEAD, child.task.equation(), sparking, () -> run(child, at));
      sendThieves();
    } else if (parent.unfinished == 0) {
      clock.after(0, () -> run(parent, at));
    } else {
      suspend(parent, at);
    }
  }

  private Fiber nextChild(Fiber parent, boolean absorbed) {
    int left = parent.children - parent.started;
    Fiber child = parent.startChild(absorbed);
    child.content = parent.content || left >= (long) TaskGrain.PLENTY_FOR_EACH_THREAD * processors;
    child.resuming = overheads.switching() + (eager ? 0 : overheads.creating());
    waited(Wait.RUNNABLE, parent.forkedAt + (eager ? parent.started * overheads.creating() : 0));
    if (!parent.hasChildrenOnOffer()) {
      pools.remove(parent);
      pools.get(parent.home).batches--;
    }
    pools.changeSpare(pools.get(parent.home), -1);
    return child;
  }

  /** What a pool's entry has to give: a child, or else itself. */
  private Fiber takeFrom(Fiber entry) {
    if (entry.hasChildrenOnOffer()) {
      return nextChild(entry, false);
    }
    waited(Wait.RUNNABLE, entry.since);
    pools.remove(entry);
    pools.changeSpare(pools.get(entry.home), -1);
    return entry;
  }

  private void finish(Fiber fiber, Processor at) {
    Fiber parent = fiber.parent;
    if (parent != null && fiber.isAbsorbed()) {
      parent.unfinished--;
      join(parent, at);
      return;
    }
    listener.ended(fiber.task.equation(), fiber.size);
    if (parent == null) {
      return;
    }
    if (parent.home == at.number) {
      deliverTo(parent);
    } else {
      double arrival = send(at, clock.now(), fiber.task.wordsOut());
      listener.waited(Wait.FETCHING, 1, clock.now(), arrival);
      clock.at(
          arrival,
          () -> {
            deliverTo(parent);
            sendThieves();
          });
    }
    moveOn(at);
  }

  /** A parent that is still creating or absorbing children counts one of them as unfinished. */
  private void deliverTo(Fiber parent) {
    if (--parent.unfinished == 0) {
      wake(parent);
    }
  }

  private void suspend(Fiber fiber, Processor at) {
    fiber.since = clock.now();
    moveOn(at);
  }

  private void wake(Fiber fiber) {
    waited(Wait.BLOCKED, fiber.since);
    fiber.resuming = overheads.switching();
    makeRunnable(fiber);
  }

  private void makeRunnable(Fiber fiber) {
    Processor home = pools.get(fiber.home);
    fiber.since = clock.now();
    pools.add(fiber);
    pools.changeSpare(home, 1);
    if (!home.busy) {
      moveOn(home);
    }
  }

  /** Gives a processor the newest work in its pool, or leaves it idle. */
  private void moveOn(Processor at) {
    Fiber entry = at.newest();
    pools.set(at, entry != null, at.asking);
    if (entry == null) {
      at.idleSince = clock.now();
    } else {
      Fiber next = takeFrom(entry);
      spend(at, Use.OVERHEAD, next.equation(), next.resuming, () -> run(next, at));
    }
    sendThieves();
  }

  /** As in GranSim, a task is a thief's from the moment that it asks, however far away it is. */
  private void sendThieves() {
    while (pools.invitesATheft()) {
      Processor thief = pools.anIdleOne();
      Processor victim = pools.aVictim();
      pools.set(thief, false, true);
      Fiber loot = takeFrom(victim.loot(priorities));
      double asked = clock.now();
      clock.at(
          send(victim, asked + overheads.latency(), loot.task.wordsIn()),
          () -> receive(thief, loot, asked));
    }
  }

  /** Gives the time of arrival. The sender goes on working meanwhile. */
  private double send(Processor from, double ready, double words) {
    double start = overheads.onePort() ? Math.max(ready, from.sendsUntil) : ready;
    from.sendsUntil = start + overheads.message(words);
    return from.sendsUntil;
  }

  /** The thief may have found work of its own in the meantime. */
  private void receive(Processor thief, Fiber loot, double asked) {
    pools.set(thief, thief.busy, false);
    double awaited = thief.busy ? clock.now() : Math.max(asked, thief.idleSince);
    listener.waited(Wait.FETCHING, 1, asked, awaited);
    if (awaited < clock.now()) {
      listener.occupied(thief.number, Use.MESSAGES, loot.equation(), awaited, clock.now());
    }
    loot.home = thief.number;
    makeRunnable(loot);
    sendThieves();
  }

  private void put(Fiber fiber, Task.Channel channel, Processor at) {
    Queue queue = queues.computeIfAbsent(channel, _ -> new Queue());
    if (queue.items.size() == channel.capacity) {
      waitAt(queue, fiber, at);
      return;
    }
    queue.items.add(new Item(at.number, clock.now()));
    wakeAt(queue);
    clock.after(0, () -> run(fiber, at));
  }

  private void take(Fiber fiber, Task.Channel channel, Processor at) {
    Queue queue = queues.computeIfAbsent(channel, _ -> new Queue());
    Item item = queue.items.poll();
    if (item == null) {
      waitAt(queue, fiber, at);
      return;
    }
    wakeAt(queue);
    double travel = item.processor() == at.number ? 0 : overheads.message(channel.words);
    double left = Math.max(0, item.time() + travel - clock.now());
    spend(at, Use.MESSAGES, fiber.task.equation(), left, () -> run(fiber, at));
  }

  /** It tries the same action again when it is woken. */
  private void waitAt(Queue queue, Fiber fiber, Processor at) {
    queue.waiting = fiber;
    fiber.nextAction--;
    suspend(fiber, at);
  }

  private void wakeAt(Queue queue) {
    Fiber waiting = queue.waiting;
    queue.waiting = null;
    if (waiting != null) {
      wake(waiting);
      sendThieves();
    }
  }

  private void waited(Wait why, double since) {
    if (since < clock.now()) {
      listener.waited(why, 1, since, clock.now());
    }
  }
}
