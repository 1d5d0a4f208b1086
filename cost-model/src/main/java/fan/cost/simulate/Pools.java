package fan.cost.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The processors of a machine that steals: the pool of each, and which are idle or worth asking. A
 * pool holds tasks that can go on and tasks that have children on offer. Processors come into being
 * as they are needed, so there may be any number.
 */
final class Pools {
  /** One processor. */
  static final class Processor {
    final int number;
    boolean busy;
    boolean asking;
    double idleSince;

    /** When the last task or result that it sent arrives. */
    double sendsUntil;

    /** How many tasks in its pool have children on offer. */
    int batches;

    private @Nullable Fiber oldest;
    private @Nullable Fiber newest;
    private long spare;
    private final int[] places = {-1, -1};

    private Processor(int number) {
      this.number = number;
    }

    @Nullable Fiber newest() {
      return newest;
    }

    /** The oldest, or else the one that offers the most work. */
    Fiber loot(boolean largest) {
      Fiber best = oldest;
      double most = 0;
      for (Fiber each = oldest; largest && each != null; each = each.newer) {
        double work = each.workOnOffer();
        if (work > most) {
          best = each;
          most = work;
        }
      }
      return Objects.requireNonNull(best);
    }
  }

  private final int most;
  private final SplittableRandom random;
  private final List<Processor> all = new ArrayList<>();
  private final Group idle = new Group(0);
  private final Group victims = new Group(1);

  Pools(int most, long seed) {
    this.most = most;
    this.random = new SplittableRandom(seed);
  }

  Processor get(int number) {
    return all.get(number);
  }

  /** Whether some idle processor could ask one that has a task to spare. */
  boolean invitesATheft() {
    return !victims.members.isEmpty() && (!idle.members.isEmpty() || all.size() < most);
  }

  Processor anIdleOne() {
    if (idle.members.isEmpty()) {
      all.add(new Processor(all.size()));
      return all.getLast();
    }
    return idle.members.getLast();
  }

  Processor aVictim() {
    return victims.members.get(random.nextInt(victims.members.size()));
  }

  void set(Processor processor, boolean busy, boolean asking) {
    processor.busy = busy;
    processor.asking = asking;
    idle.keep(processor, !busy && !asking);
  }

  void changeSpare(Processor processor, long more) {
    processor.spare += more;
    victims.keep(processor, processor.spare > 0);
  }

  /** Into the pool of its home. */
  void add(Fiber fiber) {
    Processor home = get(fiber.home);
    fiber.older = home.newest;
    fiber.newer = null;
    if (home.newest == null) {
      home.oldest = fiber;
    } else {
      home.newest.newer = fiber;
    }
    home.newest = fiber;
  }

  void remove(Fiber fiber) {
    Processor home = get(fiber.home);
    if (fiber.older == null) {
      home.oldest = fiber.newer;
    } else {
      fiber.older.newer = fiber.newer;
    }
    if (fiber.newer == null) {
      home.newest = fiber.older;
    } else {
      fiber.newer.older = fiber.older;
    }
  }

  /** A set from which any member can be picked or dropped in constant time. */
  private static final class Group {
    final List<Processor> members = new ArrayList<>();
    private final int slot;

    Group(int slot) {
      this.slot = slot;
    }

    void keep(Processor processor, boolean wanted) {
      int place = processor.places[slot];
      if (wanted && place < 0) {
        processor.places[slot] = members.size();
        members.add(processor);
      } else if (!wanted && place >= 0) {
        members.set(place, members.getLast());
        members.removeLast().places[slot] = place;
        processor.places[slot] = -1;
      }
    }
  }
}
