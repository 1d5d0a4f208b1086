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
 * few elements of every stretch are read, transposed into a small buffer, sent through the lanes,
 * and transposed back if they are stored.
 */
public final class StretchLoop {
  /** A power of two. Machines with more lanes than this do without. */
  public static final int STRETCHES = 8;

  /** So few that reading memory overlaps with computing. */
  private static final int STEPS_AT_ONCE = 32;

  /** The loads, shuffles and stores that transpose one value. */
  private static final int STATEMENTS_TO_TRANSPOSE = 64;

  private final Builder builder;
  private final WideLanes format;
  private final Site doubted;
  private final Code code;

  /**
   * The scalar code for one element.
   *
   * @param read takes a position, and gives the values there
   * @param step takes an index that it ignores, a state and those values; gives the next state, and
   *     then the values to store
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
   * Writes it into an attempt that is open.
   *
   * @param firsts the position that each stretch begins at, or if backward the one above it
   * @param steps how many elements of each to take: a multiple of {@link #STRETCHES}
   * @param states buffers with each stretch's state, which are updated
   * @throws NoLanes if the code cannot run in lanes
   */
  public void write(List<Atom> firsts, Atom steps, List<Atom> states) {
    Atom lanes = format.laneCount();
    Atom spare = op(Op.REMAINDER, Constant.index(STRETCHES), lanes);
    Atom fits = op(Op.AND, op(Op.EQUAL, spare, Constant.ZERO), op(Op.LESS, Constant.ONE, lanes));
    builder.check(fits, doubted, List.of());
    Body read = inLanes(code.read());
    Body step = inLanes(code.step());
    Body store = inLanes(code.store());
    List<Atom> gathered = buffers(read.results().size());
    List<Atom> made = buffers(step.results().size() - states.size());
    requireSmall(step, store, states.size());
    builder.each(
        Constant.ZERO,
        steps,
        Constant.index(STEPS_AT_ONCE),
        done -> {
          Atom count = op(Op.MIN, op(Op.SUBTRACT, steps, done), Constant.index(STEPS_AT_ONCE));
          Atom shift =
              code.backward() ? op(Op.SUBTRACT, op(Op.SUBTRACT, Constant.ZERO, done), count) : done;
          List<Atom> lows = firsts.stream().map(first -> op(Op.ADD, first, shift)).toList();
          builder.each(Constant.ZERO, count, lanes, at -> gather(read, lows, at, gathered));
          builder.each(
              Constant.ZERO,
              Constant.index(STRETCHES),
              lanes,
              first -> advance(step, first, count, states, gathered, made));
          builder.each(Constant.ZERO, count, lanes, at -> spread(store, lows, at, made));
        });
  }

  private Body inLanes(Body scalar) {
    return Pruner.prune(Vectoriser.translate(builder, format, Pruner.prune(scalar), doubted));
  }

  private static void requireSmall(Body step, Body store, int states) {
    List<Var> used = Stmts.free(new Body(List.of(), step.statements(), step.results()));
    long read = Stmts.drop(1 + states, step.parameters()).stream().filter(used::contains).count();
    long transposed = read + store.parameters().size() - 1;
    LaneLoop.requireSmall(
        Stmts.count(step, _ -> true) + (int) transposed * STATEMENTS_TO_TRANSPOSE);
  }

  private List<Atom> buffers(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            _ -> builder.op(Op.ALLOCATE, Kind.LONGS, Constant.index(STRETCHES * STEPS_AT_ONCE)))
        .toList();
  }

  /** A vector from each stretch goes into the buffers, where the stretches take turns. */
  private void gather(Body read, List<Atom> lows, Atom at, List<Atom> buffers) {
    List<List<Atom>> values =
        Jam.write(builder, read, lows.stream().map(low -> List.of(op(Op.ADD, low, at))).toList());
    for (int value = 0; value < buffers.size(); value++) {
      List<Atom> vectors = new ArrayList<>();
      for (List<Atom> own : values) {
        vectors.add(as(Kind.LONG_LANES, own.get(value)));
      }
      for (int ways = 1; ways < STRETCHES; ways *= 2) {
        vectors = zipped(vectors);
      }
      for (int i = 0; i < STRETCHES; i++) {
        builder.effect(Op.STORE, buffers.get(value), slotOfVector(at, i), vectors.get(i));
      }
    }
  }

  /** The reverse of {@link #gather}. */
  private void spread(Body store, List<Atom> lows, Atom at, List<Atom> buffers) {
    List<List<Atom>> arguments = new ArrayList<>();
    lows.forEach(low -> arguments.add(new ArrayList<>(List.of(op(Op.ADD, low, at)))));
    for (int value = 0; value < buffers.size(); value++) {
      List<Atom> vectors = new ArrayList<>();
      for (int i = 0; i < STRETCHES; i++) {
        vectors.add(builder.op(Op.PEEK, Kind.LONG_LANES, buffers.get(value), slotOfVector(at, i)));
      }
      for (int ways = 1; ways < STRETCHES; ways *= 2) {
        vectors = unzipped(vectors);
      }
      for (int i = 0; i < STRETCHES; i++) {
        arguments.get(i).add(as(store.parameters().get(1 + value).kind(), vectors.get(i)));
      }
    }
    Jam.write(builder, store, arguments);
  }

  /** A perfect shuffle of all their lanes: the first half alternates with the second. */
  private List<Atom> zipped(List<Atom> vectors) {
    List<Atom> zipped = new ArrayList<>();
    for (int i = 0; i < STRETCHES / 2; i++) {
      zipped.add(op(Op.ZIP_LOW, vectors.get(i), vectors.get(i + STRETCHES / 2)));
      zipped.add(op(Op.ZIP_HIGH, vectors.get(i), vectors.get(i + STRETCHES / 2)));
    }
    return zipped;
  }

  private List<Atom> unzipped(List<Atom> vectors) {
    List<Atom> unzipped = new ArrayList<>();
    for (Op half : List.of(Op.EVENS, Op.ODDS)) {
      for (int i = 0; i < STRETCHES; i += 2) {
        unzipped.add(op(half, vectors.get(i), vectors.get(i + 1)));
      }
    }
    return unzipped;
  }

  private Atom slotOfVector(Atom at, int vector) {
    return slot(at, op(Op.MULTIPLY, format.laneCount(), Constant.index(vector)));
  }

  private Atom slot(Atom step, Atom stretch) {
    return op(Op.ADD, op(Op.MULTIPLY, step, Constant.index(STRETCHES)), stretch);
  }

  /** Takes as many stretches as there are lanes, from the first, through what has been gathered. */
  private void advance(
      Body step, Atom first, Atom count, List<Atom> states, List<Atom> read, List<Atom> made) {
    List<Kind> kinds = Builder.kinds(code.step().results().subList(0, states.size()));
    List<Atom> start = new ArrayList<>();
    for (int i = 0; i < states.size(); i++) {
      start.add(format.carried(kinds.get(i), format.load(kinds.get(i), states.get(i), first)));
    }
    Atom last = op(Op.SUBTRACT, count, Constant.ONE);
    List<Atom> end =
        builder.loop(
            Constant.ZERO,
            count,
            Constant.ONE,
            start,
            (at, state) -> {
              Atom slot = slot(code.backward() ? op(Op.SUBTRACT, last, at) : at, first);
              List<Atom> arguments = Stmts.join(List.of(slot), state);
              for (Atom buffer : read) {
                Kind kind = step.parameters().get(arguments.size()).kind();
                arguments.add(as(kind, builder.op(Op.PEEK, Kind.LONG_LANES, buffer, slot)));
              }
              List<Atom> results = Jam.write(builder, step, List.of(arguments)).getFirst();
              for (int i = 0; i < made.size(); i++) {
                Atom bits = as(Kind.LONG_LANES, results.get(state.size() + i));
                builder.effect(Op.STORE, made.get(i), slot, bits);
              }
              return results.subList(0, state.size());
            });
    for (int i = 0; i < states.size(); i++) {
      builder.effect(Op.STORE, states.get(i), first, format.uncarried(kinds.get(i), end.get(i)));
    }
  }

  private Atom as(Kind kind, Atom lanes) {
    return lanes.kind() == kind ? lanes : builder.op(Op.REINTERPRET, kind, lanes);
  }

  private Atom op(Op op, Atom... operands) {
    return builder.op(op, operands);
  }
}
