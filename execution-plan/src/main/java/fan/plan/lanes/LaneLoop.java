package fan.plan.lanes;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Op;
import fan.plan.kernel.Pruner;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmt;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/**
 * Runs element code over a range of indices in lanes, several vectors at a time. What it leaves,
 * which is all of the range if a guard trips, is for a scalar loop.
 */
public final class LaneLoop {
  /** The JIT gives up on keeping vectors in registers in methods with many more statements. */
  private static final int MOST_STATEMENTS = 420;

  /** The JIT spills a loop's vectors if it carries more, with the 16 registers of AVX2. */
  private static final int MOST_CARRIED = 8;

  /** Beyond this, a second copy of code without loops gains less than it adds to the JIT's time. */
  private static final int SHORT_BODY = 60;

  private final Builder builder;
  private final Atom from;
  private final Atom to;
  private final Totals totals;
  private final Site doubted;

  /**
   * What each lane adds up, with a commutative operator; all empty for a loop that only stores.
   *
   * @param before the total of the elements before the range
   * @param empty the total of no elements
   */
  public record Totals(List<Atom> before, List<Atom> empty, BinaryOperator<List<Atom>> merge) {
    public static final Totals NONE = new Totals(List.of(), List.of(), (none, _) -> none);
  }

  public LaneLoop(Builder builder, Atom from, Atom to, Totals totals, Site doubted) {
    this.builder = builder;
    this.from = from;
    this.to = to;
    this.totals = totals;
    this.doubted = doubted;
  }

  /**
   * Gives the index that it got to, and then the total so far.
   *
   * @param element takes an index and a total, and gives the next total
   * @param sharers how many of these loops will be jammed together
   * @throws NoLanes with nothing written that matters
   */
  public List<Atom> write(Body element, int sharers) {
    Body pruned = Pruner.prune(element);
    try {
      return write(pruned, sharers, ByteLanes::new);
    } catch (NoLanes tooWide) {
      return write(pruned, sharers, WideLanes::new);
    }
  }

  private List<Atom> write(Body element, int sharers, Function<Builder, LaneFormat> formats) {
    LaneFormat format = formats.apply(builder);
    List<Atom> untouched = Stmts.join(List.of(from), totals.before());
    return builder.attempt(
        untouched,
        () -> {
          Body vector = Pruner.prune(Vectoriser.translate(builder, format, element, doubted));
          int copies = copies(vector, sharers);
          Atom group = builder.op(Op.MULTIPLY, format.laneCount(), Constant.index(copies));
          Atom groups = builder.op(Op.QUOTIENT, builder.op(Op.SUBTRACT, to, from), group);
          return builder.choose(
              builder.op(Op.LESS, Constant.ZERO, groups),
              () ->
                  totals.empty().isEmpty()
                      ? store(vector, format, copies, group, groups)
                      : reduce(vector, format, copies, group, groups),
              () -> untouched);
        });
  }

  /** Enough to hide the latency of what a loop carries, as far as registers and the JIT allow. */
  private static int copies(Body vector, int sharers) {
    int statements = (1 + Stmts.count(vector, _ -> true)) * sharers;
    if (statements > MOST_STATEMENTS) {
      throw new NoLanes("too much code");
    }
    int carried = Math.max(vector.results().size(), mostCarried(vector)) * sharers;
    int wanted;
    if (carried == 0) {
      wanted = statements > SHORT_BODY ? 1 : 2;
    } else if (Stmts.count(vector, Stmt.Repeat.class::isInstance) > 0) {
      // Each round also waits for its test, which hides a little spilling.
      wanted = Math.ceilDiv(MOST_CARRIED, carried);
    } else {
      wanted = Math.min(MOST_CARRIED / carried, vector.results().isEmpty() ? MOST_CARRIED : 4);
    }
    return Math.clamp(wanted, 1, MOST_STATEMENTS / statements);
  }

  private static int mostCarried(Body body) {
    int most = 0;
    for (Stmt statement : body.statements()) {
      if (Stmts.isLoop(statement)) {
        most =
            Math.max(
                most, (int) statement.results().stream().filter(v -> v.kind().isVector()).count());
      }
      for (Body inner : Stmts.bodies(statement)) {
        most = Math.max(most, mostCarried(inner));
      }
    }
    return most;
  }

  /**
   * A second round does one more group, moved back to end with the range: storing an element twice
   * does no harm. One loop serves both rounds, as the JIT removes bounds checks from its like.
   */
  private List<Atom> store(Body vector, LaneFormat format, int copies, Atom group, Atom groups) {
    Atom whole = builder.op(Op.ADD, from, builder.op(Op.MULTIPLY, groups, group));
    boolean aligned = Stmts.count(vector, s -> s instanceof Stmt.Do d && d.op() == Op.PANEL) > 0;
    Atom over = builder.op(Op.REMAINDER, builder.op(Op.SUBTRACT, to, from), format.laneCount());
    Atom end = aligned ? builder.op(Op.SUBTRACT, to, over) : to;
    Atom last = builder.op(Op.SUBTRACT, end, group);
    builder.each(
        builder.op(Op.SELECT, builder.op(Op.EQUAL, whole, end), Constant.ONE, Constant.index(2)),
        round -> {
          Atom first = builder.op(Op.EQUAL, round, Constant.ZERO);
          builder.loop(
              builder.op(Op.SELECT, first, from, last),
              builder.op(Op.SELECT, first, whole, end),
              group,
              List.of(),
              (start, none) ->
                  jam(vector, format, start, Collections.nCopies(copies, none)).getFirst());
        });
    return List.of(end);
  }

  private List<Atom> reduce(Body vector, LaneFormat format, int copies, Atom group, Atom groups) {
    List<Atom> empty =
        totals.empty().stream()
            .map(each -> format.carried(each.kind(), format.broadcast(each)))
            .toList();
    Atom end = builder.op(Op.ADD, from, builder.op(Op.MULTIPLY, groups, group));
    List<Atom> all =
        builder.loop(
            from,
            end,
            group,
            Stmts.flatten(Collections.nCopies(copies, empty)),
            (start, state) ->
                Stmts.flatten(jam(vector, format, start, Stmts.split(state, copies))));
    List<Atom> buffers = new ArrayList<>();
    for (Atom each : totals.empty()) {
      buffers.add(builder.op(Op.ALLOCATE, each.kind().buffer(), group));
    }
    for (int i = 0; i < all.size(); i++) {
      Atom like = totals.empty().get(i % empty.size());
      Atom lanes = format.stored(like.kind(), format.uncarried(like.kind(), all.get(i)));
      builder.effect(
          Op.STORE, buffers.get(i % empty.size()), offset(format, i / empty.size()), lanes);
    }
    List<Atom> total =
        builder.loop(
            Constant.ZERO,
            group,
            Constant.ONE,
            totals.before(),
            (lane, sum) -> {
              List<Atom> own = new ArrayList<>();
              for (int i = 0; i < buffers.size(); i++) {
                own.add(builder.op(Op.PEEK, sum.get(i).kind(), buffers.get(i), lane));
              }
              return totals.merge().apply(sum, own);
            });
    return Stmts.join(List.of(end), total);
  }

  private List<List<Atom>> jam(
      Body vector, LaneFormat format, Atom start, List<List<Atom>> states) {
    List<List<Atom>> arguments = new ArrayList<>();
    for (List<Atom> state : states) {
      Atom index = builder.op(Op.ADD, start, offset(format, arguments.size()));
      arguments.add(Stmts.join(List.of(index), state));
    }
    return Jam.write(builder, vector, arguments);
  }

  private Atom offset(LaneFormat format, int copy) {
    return builder.op(Op.MULTIPLY, format.laneCount(), Constant.index(copy));
  }
}
