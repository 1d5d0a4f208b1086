package fan.plan.lanes;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Pruner;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmts;
import fan.plan.kernel.Var;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Lanes for a scan, or a total that does not commute: each lane goes along a stretch of its own. A
 * vector is read from every stretch, and transposing that square gives one vector for each step.
 */
public final class StretchLoop {
  /** The JIT gives up on keeping vectors in registers in methods with many more. */
  private static final int MOST_VECTORS = 450;

  private static final int LONGEST_UNROLLED_STEP = 32;

  private final Builder builder;
  private final WideLanes format;
  private final Site doubted;
  private final Code code;

  /**
   * The scalar code for one element.
   *
   * @param read takes a position, and gives the values there
   * @param step takes a position that it ignores, a state and those values; gives the next state,
   *     and then the values to store
   * @param store takes a position and the values to store
   * @param backward whether each stretch is taken from its last position down
   */
  public record Code(Body read, Body step, Body store, boolean backward) {}

  public StretchLoop(Builder builder, Code code, Site doubted) {
    this.builder = builder;
    this.format = new WideLanes(builder);
    this.doubted = doubted;
    this.code = code;
  }

  /**
   * Writes it into an attempt that is open, which fails unless there is a lane for each stretch.
   *
   * @param firsts the position that each stretch begins at, or if backward the one above it
   * @param steps how many elements of each to take: a multiple of their number
   * @param states buffers with each stretch's state, which are updated
   * @throws NoLanes if the code cannot run in lanes
   */
  public void write(List<Atom> firsts, Atom steps, List<Atom> states) {
    Atom lanes = Constant.index(firsts.size());
    builder.check(op(Op.EQUAL, format.laneCount(), lanes), doubted, List.of());
    Code vector =
        new Code(
            inLanes(code.read()), inLanes(code.step()), inLanes(code.store()), code.backward());
    List<Kind> kinds = Builder.kinds(code.step().results().subList(0, states.size()));
    List<Atom> start = new ArrayList<>();
    for (int i = 0; i < states.size(); i++) {
      start.add(
          format.carried(kinds.get(i), format.load(kinds.get(i), states.get(i), Constant.ZERO)));
    }
    int values = Math.max(code.read().results().size(), code.store().parameters().size() - 1);
    List<Atom> buffers =
        IntStream.range(0, values)
            .mapToObj(_ -> builder.op(Op.ALLOCATE, Kind.LONGS, op(Op.MULTIPLY, lanes, lanes)))
            .toList();
    Body square =
        builder.body(
            builder.parameters(Stmts.join(List.of(Kind.INDEX), Builder.kinds(start))),
            all -> square(vector, firsts, all.getFirst(), Stmts.drop(1, all), buffers));
    Body needed = Pruner.prune(square);
    if (Stmts.count(needed, s -> s.results().stream().anyMatch(v -> v.kind().isVector()))
        > MOST_VECTORS) {
      throw new NoLanes("too much code");
    }
    List<Atom> end =
        builder.loop(
            Constant.ZERO,
            steps,
            lanes,
            start,
            (done, state) ->
                Jam.write(builder, needed, List.of(Stmts.join(List.of(done), state))).getFirst());
    for (int i = 0; i < states.size(); i++) {
      builder.effect(
          Op.STORE, states.get(i), Constant.ZERO, format.uncarried(kinds.get(i), end.get(i)));
    }
  }

  private Body inLanes(Body scalar) {
    return Pruner.prune(Vectoriser.translate(builder, format, Pruner.prune(scalar), doubted));
  }

  /** Takes a vector's worth of each stretch, after so many elements, and gives the next state. */
  private List<Atom> square(
      Code vector, List<Atom> firsts, Atom done, List<Atom> start, List<Atom> buffers) {
    int side = firsts.size();
    Atom shift = code.backward() ? op(Op.SUBTRACT, Constant.index(-side), done) : done;
    List<List<Atom>> lows =
        firsts.stream().map(first -> List.of(op(Op.ADD, first, shift))).toList();
    List<List<Atom>> given = transposed(Jam.write(builder, vector.read(), lows));
    List<List<Atom>> ordered = code.backward() ? given.reversed() : given;
    Steps taken =
        Stmts.count(vector.step(), _ -> true) > LONGEST_UNROLLED_STEP
            ? inALoop(vector.step(), ordered, start, buffers)
            : unrolled(vector.step(), ordered, start);
    List<List<Atom>> stored = transposed(code.backward() ? taken.made().reversed() : taken.made());
    Jam.write(
        builder,
        vector.store(),
        IntStream.range(0, side).mapToObj(i -> Stmts.join(lows.get(i), stored.get(i))).toList());
    return taken.state();
  }

  /** The state after some steps, and what each gave to be stored. */
  private record Steps(List<Atom> state, List<List<Atom>> made) {}

  private List<Atom> step(Body step, List<Atom> state, List<Atom> values) {
    return Jam.write(
            builder, step, List.of(Stmts.flatten(List.of(List.of(Constant.ZERO), state, values))))
        .getFirst();
  }

  private Steps unrolled(Body step, List<List<Atom>> given, List<Atom> start) {
    List<List<Atom>> made = new ArrayList<>();
    List<Atom> state = start;
    for (List<Atom> values : given) {
      List<Atom> results = step(step, state, values);
      state = results.subList(0, start.size());
      made.add(Stmts.drop(start.size(), results));
    }
    return new Steps(state, made);
  }

  /** The values wait in buffers, which costs little beside a long step. */
  private Steps inALoop(Body step, List<List<Atom>> given, List<Atom> start, List<Atom> buffers) {
    List<Kind> read = Builder.kinds(given.getFirst());
    List<Kind> stored = Builder.kinds(Stmts.drop(start.size(), step.results()));
    int side = given.size();
    for (int i = 0; i < side; i++) {
      put(buffers, Constant.index(i * side), given.get(i));
    }
    List<Atom> end =
        builder.loop(
            Constant.ZERO,
            Constant.index(side * side),
            Constant.index(side),
            start,
            (slot, state) -> {
              List<Atom> results = step(step, state, get(buffers, slot, read));
              put(buffers, slot, Stmts.drop(state.size(), results));
              return results.subList(0, state.size());
            });
    return new Steps(
        end,
        IntStream.range(0, side)
            .mapToObj(i -> get(buffers, Constant.index(i * side), stored))
            .toList());
  }

  private void put(List<Atom> buffers, Atom slot, List<Atom> vectors) {
    for (int i = 0; i < vectors.size(); i++) {
      builder.effect(Op.STORE, buffers.get(i), slot, as(Kind.LONG_LANES, vectors.get(i)));
    }
  }

  private List<Atom> get(List<Atom> buffers, Atom slot, List<Kind> kinds) {
    return IntStream.range(0, kinds.size())
        .mapToObj(i -> as(kinds.get(i), builder.op(Op.PEEK, Kind.LONG_LANES, buffers.get(i), slot)))
        .toList();
  }

  /** Each list has a vector of each value. The vectors of one value are the rows of a square. */
  private List<List<Atom>> transposed(List<List<Atom>> rows) {
    List<List<Atom>> shuffled = rows;
    for (int ways = 1; ways < rows.size(); ways *= 2) {
      List<List<Atom>> before = shuffled;
      shuffled =
          IntStream.range(0, rows.size())
              .mapToObj(i ->
                  zip(
                      i % 2 == 0 ? Op.ZIP_LOW : Op.ZIP_HIGH,
                      before.get(i / 2),
                      before.get((i + rows.size()) / 2)))
              .toList();
    }
    return shuffled;
  }

  private List<Atom> zip(Op half, List<Atom> first, List<Atom> second) {
    return IntStream.range(0, first.size())
        .mapToObj(i ->
            as(
                first.get(i).kind(),
                op(half, as(Kind.LONG_LANES, first.get(i)), as(Kind.LONG_LANES, second.get(i)))))
        .toList();
  }

  private Atom as(Kind kind, Atom lanes) {
    if (lanes.kind() == kind) {
      return lanes;
    }
    List<Atom> source = Var.operandsOf(lanes, Op.REINTERPRET);
    return source == null ? builder.op(Op.REINTERPRET, kind, lanes) : source.getFirst();
  }

  private Atom op(Op op, Atom... operands) {
    return builder.op(op, operands);
  }
}
