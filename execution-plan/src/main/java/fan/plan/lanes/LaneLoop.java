package fan.plan.lanes;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Pruner;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmt;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * Runs element code over a range of indices in lanes, several vectors at a time. What it leaves,
 * which is all of the range if a guard trips, is for a scalar loop.
 */
public final class LaneLoop {
  /** A shorter range is not worth a call. */
  public static final int FEWEST_ELEMENTS = 8;

  /** The JIT gives up on keeping vectors in registers in methods with many more statements. */
  private static final int MOST_STATEMENTS = 420;

  /** More copies of a loop make short ranges wait for scalar code, or lanes wait for each other. */
  private static final int MOST_COPIES = 8;

  /** Enough where each round takes longer: it loads a new element, or has a test. */
  private static final int FEW_COPIES = 4;

  /** An element of more statements hides the wait for its total, and more copies of it spill. */
  private static final int LONG_ELEMENT = 40;

  private final Builder builder;
  private final VectorUnit unit;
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

  public LaneLoop(
      Builder builder, VectorUnit unit, Atom from, Atom to, Totals totals, Site doubted) {
    this.unit = unit;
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
    List<Atom> reached = write(pruned, sharers, MOST_COPIES);
    if (Stmts.count(pruned, Stmts::isLoop) == 0) {
      return reached;
    }
    // An element with a loop in it is too dear to leave to scalar code. One may be stored again.
    Atom next = reached.getFirst();
    Atom last =
        builder.op(Op.MAX, from, builder.op(Op.SUBTRACT, to, Constant.index(FEWEST_ELEMENTS)));
    Atom first = totals.empty().isEmpty() ? builder.op(Op.MIN, next, last) : next;
    Totals sofar = new Totals(Stmts.drop(1, reached), totals.empty(), totals.merge());
    return builder.choose(
        builder.op(Op.LESS, next, to),
        () -> new LaneLoop(builder, unit, first, to, sofar, doubted).write(pruned, sharers, 1),
        () -> reached);
  }

  private List<Atom> write(Body element, int sharers, int mostCopies) {
    try {
      return write(element, sharers, mostCopies, new ByteLanes(builder));
    } catch (NoLanes tooWide) {
      return write(element, sharers, mostCopies, new WideLanes(builder));
    }
  }

  private List<Atom> write(Body element, int sharers, int mostCopies, LaneFormat format) {
    List<Atom> untouched = Stmts.join(List.of(from), totals.before());
    return builder.attempt(
        untouched,
        () -> {
          Body vector = Pruner.prune(Vectoriser.translate(builder, format, element, doubted));
          int copies = Math.min(copies(vector, sharers), mostCopies);
          Atom group = builder.op(Op.MULTIPLY, format.laneCount(), Constant.index(copies));
          Atom groups = builder.op(Op.QUOTIENT, length(), group);
          return builder.choose(
              builder.op(Op.LESS, Constant.ZERO, groups),
              () ->
                  totals.empty().isEmpty()
                      ? store(vector, format, copies, group, groups)
                      : reduce(vector, format, copies, group, groups),
              () -> untouched);
        });
  }

  private Atom length() {
    return builder.op(Op.MAX, builder.op(Op.SUBTRACT, to, from), Constant.ZERO);
  }

  /** Enough to hide the latency of what a loop carries, as far as registers and the JIT allow. */
  private int copies(Body vector, int sharers) {
    int statements = (1 + Stmts.count(vector, _ -> true)) * sharers;
    if (statements > MOST_STATEMENTS) {
      throw new NoLanes("too much code");
    }
    int carried = Math.max(vector.results().size(), mostCarried(vector)) * sharers;
    boolean uneven = Stmts.count(vector, Stmt.Repeat.class::isInstance) > 0;
    int wanted;
    if (carried == 0 || (mostCarried(vector) == 0 && statements > LONG_ELEMENT * sharers)) {
      wanted = 2;
    } else if (uneven) {
      // Each round also waits for its test, which hides a little spilling.
      wanted = Math.min(1 + unit.mostCarried / carried, FEW_COPIES);
    } else {
      wanted =
          Math.min(
              unit.mostCarried / carried, vector.results().isEmpty() ? MOST_COPIES : FEW_COPIES);
    }
    int copies = Math.clamp(wanted, 1, MOST_STATEMENTS / statements);
    // Blocks are a multiple of a power of two long, and strips of three too.
    return sharers > 1 || uneven ? copies : Integer.highestOneBit(copies);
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
    // A vector cannot straddle two panels, and only one that ends with the range is in the last.
    boolean aligned =
        copies > 1 && Stmts.count(vector, s -> s instanceof Stmt.Do d && d.op() == Op.PANEL) > 0;
    Atom end = aligned ? whole : to;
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
    List<Atom> merged = merged(format, Stmts.split(all, copies));
    List<Atom> buffers = new ArrayList<>();
    for (Atom like : totals.empty()) {
      Atom lanes = format.uncarried(like.kind(), merged.get(buffers.size()));
      buffers.add(builder.op(Op.ALLOCATE, like.kind().buffer(), format.laneCount()));
      builder.effect(Op.STORE, buffers.getLast(), Constant.ZERO, format.stored(like.kind(), lanes));
    }
    List<Atom> total =
        builder.loop(
            Constant.ZERO,
            format.laneCount(),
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

  /** The totals of the copies as one, lane by lane. */
  private List<Atom> merged(LaneFormat format, List<List<Atom>> copies) {
    List<Kind> kinds = Builder.kinds(totals.empty());
    Body scalar =
        builder.body(
            builder.parameters(Stmts.flatten(List.of(List.of(Kind.INDEX), kinds, kinds))),
            all ->
                totals
                    .merge()
                    .apply(all.subList(1, 1 + kinds.size()), Stmts.drop(1 + kinds.size(), all)));
    Body merge = Vectoriser.translate(builder, format, Pruner.prune(scalar), doubted);
    List<Atom> total = copies.getFirst();
    for (List<Atom> copy : Stmts.drop(1, copies)) {
      List<Atom> arguments = Stmts.flatten(List.of(List.of(from), total, copy));
      total = Jam.write(builder, merge, List.of(arguments)).getFirst();
    }
    return total;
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
