package fan.cost.profile;

import fan.cost.profile.Timeline.Use;
import fan.cost.profile.Timeline.Wait;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A timeline added up: by use, by equation, by collective operation and by size of task. */
public final class Totals {
  /**
   * An equation's part in a run, from its first work to its last.
   *
   * @param busy the time that processors gave it, for any use
   */
  public record Share(int equation, double start, double end, double busy) {}

  /**
   * The tasks whose size is from {@code least} up to twice that.
   *
   * @param equation the one that most of them belong to
   */
  public record Bucket(double least, long tasks, int equation) {}

  private record Operation(int equation, Collective.Kind kind) {}

  private static final class Spent {
    double byAll;
    double byFirst;
  }

  private final Map<Use, Spent> uses = new EnumMap<>(Use.class);
  private final double[] starts;
  private final double[] ends;
  private final double[] busy;
  private final Map<Operation, Collective> collectives = new LinkedHashMap<>();

  /** By the binary exponent of their size, the tasks of each equation. */
  private final TreeMap<Integer, long[]> sizes = new TreeMap<>();

  private double time;
  private long tasks;
  private int processorsUsed = 1;

  public Totals(Timeline timeline, int equations) {
    starts = new double[equations];
    ends = new double[equations];
    busy = new double[equations];
    timeline.replay(new Adder());
  }

  private final class Adder implements Timeline.Listener {
    @Override
    public void occupied(int processor, Use use, int equation, double from, double to) {
      Spent spent = uses.computeIfAbsent(use, _ -> new Spent());
      spent.byAll += to - from;
      spent.byFirst += processor == 0 ? to - from : 0;
      starts[equation] = busy[equation] == 0 ? from : Math.min(starts[equation], from);
      ends[equation] = Math.max(ends[equation], to);
      busy[equation] += to - from;
      time = Math.max(time, to);
      processorsUsed = Math.max(processorsUsed, processor + 1);
    }

    @Override
    public void waited(Wait why, int count, double from, double to) {
      time = Math.max(time, to);
    }

    @Override
    public void ended(int equation, double size) {
      tasks++;
      if (size > 0) {
        sizes.computeIfAbsent(Math.getExponent(size), _ -> new long[busy.length])[equation]++;
      }
    }

    @Override
    public void communicated(Collective operation) {
      collectives.merge(
          new Operation(operation.equation(), operation.kind()), operation, Collective::plus);
    }
  }

  /** From the start of the run to its end. */
  public double time() {
    return time;
  }

  /** Those that were created, the program's own first one included. */
  public long tasks() {
    return tasks;
  }

  public int processorsUsed() {
    return processorsUsed;
  }

  /** Over all the processors. */
  public double spentOn(Use use) {
    return uses.getOrDefault(use, new Spent()).byAll;
  }

  /** By the processor that starts the program, which is the generator if there is one. */
  public double spentByFirstOn(Use use) {
    return uses.getOrDefault(use, new Spent()).byFirst;
  }

  /** Of the equations that took any time, in the program's order. */
  public List<Share> shares() {
    List<Share> shares = new ArrayList<>();
    for (int each = 0; each < busy.length; each++) {
      if (busy[each] > 0) {
        shares.add(new Share(each, starts[each], ends[each], busy[each]));
      }
    }
    return shares;
  }

  /** Those of one kind in one equation are added together. */
  public Collection<Collective> collectives() {
    return List.copyOf(collectives.values());
  }

  /** The messages that each processor starts in all the collective operations. */
  public double rounds() {
    return collectives.values().stream().mapToDouble(Collective::rounds).sum();
  }

  /** From the smallest tasks to the largest, with the empty buckets between. */
  public List<Bucket> sizes() {
    List<Bucket> buckets = new ArrayList<>();
    if (!sizes.isEmpty()) {
      for (int exponent = sizes.firstKey(); exponent <= sizes.lastKey(); exponent++) {
        long[] counts = sizes.getOrDefault(exponent, new long[1]);
        long all = 0;
        int commonest = 0;
        for (int each = 0; each < counts.length; each++) {
          all += counts[each];
          commonest = counts[each] > counts[commonest] ? each : commonest;
        }
        buckets.add(new Bucket(Math.scalb(1.0, exponent), all, commonest));
      }
    }
    return buckets;
  }
}
