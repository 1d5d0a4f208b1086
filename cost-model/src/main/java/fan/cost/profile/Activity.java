package fan.cost.profile;

import fan.cost.profile.Timeline.Use;
import fan.cost.profile.Timeline.Wait;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A timeline in equal slices of time: how many tasks were in each state, and what each processor
 * did. These are the overall and per-processor profiles of Loidl's thesis, section 3.3.3.
 */
public final class Activity {
  public static final int SLICES = 360;

  /** With more processors, neighbours share a strip. */
  private static final int MOST_STRIPS = 64;

  /** What a task is doing. */
  public enum State {
    RUNNING,
    RUNNABLE,
    FETCHING,
    BLOCKED
  }

  private final double width;
  private final int processors;
  private final int sharers;
  private final Map<State, Curve> states = new EnumMap<>(State.class);
  private final Map<Use, Curve[]> strips = new EnumMap<>(Use.class);

  public Activity(Timeline timeline, double duration, int processors) {
    this.width = duration > 0 ? duration / SLICES : 1;
    this.processors = processors;
    this.sharers = Math.ceilDiv(processors, MOST_STRIPS);
    List.of(State.values()).forEach(state -> states.put(state, new Curve()));
    List.of(Use.values())
        .forEach(use ->
            strips.put(use, Stream.generate(Curve::new).limit(strips()).toArray(Curve[]::new)));
    timeline.replay(new Slicer());
    states.values().forEach(Curve::finish);
    strips.values().stream().flatMap(Arrays::stream).forEach(Curve::finish);
  }

  private final class Slicer implements Timeline.Listener {
    @Override
    public void occupied(int processor, Use use, int equation, double from, double to) {
      State state = use == Use.MESSAGES ? State.FETCHING : State.RUNNING;
      curveOf(state).add(1, from / width, to / width);
      curveOf(processor / sharers, use).add(1, from / width, to / width);
    }

    @Override
    public void waited(Wait why, int tasks, double from, double to) {
      State state =
          switch (why) {
            case RUNNABLE -> State.RUNNABLE;
            case BLOCKED -> State.BLOCKED;
            case FETCHING -> State.FETCHING;
          };
      curveOf(state).add(tasks, from / width, to / width);
    }
  }

  /** The mean number during a slice. */
  public double tasks(State state, int slice) {
    return curveOf(state).means[slice];
  }

  public int strips() {
    return Math.ceilDiv(processors, sharers);
  }

  /** How many processors a strip stands for; the last may have fewer. */
  public int sharers() {
    return sharers;
  }

  /** The part of a slice, from 0 to 1, that a strip's processors gave to a use. */
  public double share(int strip, Use use, int slice) {
    return curveOf(strip, use).means[slice] / Math.min(sharers, processors - strip * sharers);
  }

  private Curve curveOf(State state) {
    return Objects.requireNonNull(states.get(state));
  }

  private Curve curveOf(int strip, Use use) {
    return Objects.requireNonNull(strips.get(use))[strip];
  }

  /** A sum of stretches, each of which is added in constant time however long it is. */
  private static final class Curve {
    final double[] means = new double[SLICES];
    private final long[] rises = new long[SLICES + 1];

    void add(int height, double from, double to) {
      int first = Math.min((int) from, SLICES - 1);
      int last = Math.min((int) to, SLICES - 1);
      if (first == last) {
        means[first] += height * (to - from);
      } else {
        means[first] += height * (first + 1 - from);
        means[last] += height * (to - last);
        rises[first + 1] += height;
        rises[last] -= height;
      }
    }

    void finish() {
      long level = 0;
      for (int slice = 0; slice < SLICES; slice++) {
        level += rises[slice];
        means[slice] += (double) level;
      }
    }
  }
}
