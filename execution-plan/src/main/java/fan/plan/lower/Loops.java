package fan.plan.lower;

import fan.language.data.Fault;
import fan.language.source.Span;
import fan.language.tree.Skeleton;
import fan.plan.Block;
import fan.plan.Step;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One of the three looping skeletons. Its state goes round behind a count of the rounds so far. */
final class Loops {
  private final Lowering lowering;
  private final Builder builder;
  private final Step.Loop loop;
  private final List<Form> forms;
  private final Span place;

  Loops(Lowering lowering, Step.Loop loop) {
    this.lowering = lowering;
    this.builder = lowering.builder;
    this.loop = loop;
    this.forms = Form.of(loop.results());
    this.place = loop.origin().span();
  }

  List<Leaf> lower() {
    Atom rounds = loop.skeleton() == Skeleton.LOOP_FOR ? rounds() : Constant.whole(0);
    List<Atom> start = lowering.leaves.pack(lowering.leavesOf(loop.start()), place);
    if (loop.test() != null
        && Form.areScalars(forms)
        && lowering.routines.lanes
        && lowering.setting.spread() == Setting.Spread.NOTHING) {
      return Leaves.unpack(forms, runningOn(start));
    }
    StencilLoop stencil =
        lowering.setting.spread() == Setting.Spread.THREADS ? StencilLoop.of(loop) : null;
    if (stencil == null) {
      return Leaves.unpack(forms, roundByRound(start, rounds));
    }
    List<Atom> sizes = lowering.sizesOf(loop.start().getFirst());
    BitStencil bits = BitStencil.of(lowering, stencil, sizes);
    if (bits != null) {
      return Leaves.unpack(
          forms,
          builder.choose(
              bits.pays(rounds),
              () -> bits.write(start, rounds),
              () -> roundByRound(start, rounds)));
    }
    TimeTiles tiled = new TimeTiles(lowering, stencil, sizes);
    return Leaves.unpack(
        forms,
        builder.choose(
            tiled.pays(start),
            () -> tiled.write(start, rounds),
            () -> roundByRound(start, rounds)));
  }

  private List<Atom> roundByRound(List<Atom> start, Atom rounds) {
    List<Atom> end =
        builder.repeat(
            Stmts.join(List.of(Constant.whole(0)), start),
            all -> {
              builder.effect(Op.POLL);
              Atom again = goesOn(all.getFirst(), rounds, Stmts.drop(1, all));
              return Stmts.join(List.of(again), builder.choose(again, () -> next(all), () -> all));
            });
    if (loop.test() != null) {
      lowering.count(place, end::getFirst);
    }
    return Stmts.drop(1, end);
  }

  /**
   * For lanes. One that has finished runs on with the others, and keeps its result apart. So no
   * round waits for the test before it, and a counter is one scalar for all the lanes.
   */
  private List<Atom> runningOn(List<Atom> start) {
    List<Atom> first = Stmts.join(List.of(Constant.whole(0)), start);
    List<Atom> end =
        builder.repeat(
            Stmts.flatten(List.of(List.of(Constant.whole(-1)), first, first)),
            all -> {
              builder.effect(Op.POLL);
              List<List<Atom>> halves = Stmts.split(Stmts.drop(1, all), 2);
              List<Atom> state = halves.getLast();
              Supplier<List<Atom>> test =
                  () -> List.of(goesOn(state.getFirst(), Constant.whole(0), Stmts.drop(1, state)));
              Atom zero = Constant.whole(0);
              Atom passes =
                  builder.speculate(builder.op(Op.LESS, all.getFirst(), zero), test).getFirst();
              Atom alive = builder.op(Op.SELECT, passes, all.getFirst(), zero);
              Atom again = builder.op(Op.LESS, alive, zero);
              List<Atom> next = builder.speculate(again, () -> next(state));
              List<Atom> kept = new ArrayList<>();
              for (Atom before : halves.getFirst()) {
                kept.add(latest(alive, before, next.get(kept.size())));
              }
              return Stmts.flatten(List.of(List.of(again, alive), kept, next));
            });
    lowering.count(place, () -> end.get(1));
    return end.subList(2, 1 + first.size());
  }

  /**
   * {@code alive} has all its bits set, or none. Choosing by bits takes no mask, and masks are few.
   */
  private Atom latest(Atom alive, Atom before, Atom after) {
    return before.kind() == Kind.LONG
        ? builder.op(Op.XOR, before, builder.op(Op.AND, alive, builder.op(Op.XOR, before, after)))
        : builder.op(Op.SELECT, builder.op(Op.LESS, alive, Constant.whole(0)), after, before);
  }

  /** Unsigned. A loop over every Int has one round more than that can count, but never ends. */
  private Atom rounds() {
    List<Atom> range = Leaves.atoms(lowering.leavesOf(loop.range()));
    Atom step = range.getLast();
    Site site = Site.of(Fault.LOOP_STEP, place);
    builder.check(builder.op(Op.LESS, Constant.whole(0), step), site, List.of(step));
    Atom span = builder.op(Op.SUBTRACT, range.get(1), range.getFirst());
    Atom later = builder.op(Op.WORD_DIV, Kind.LONG, List.of(span, step), site);
    Atom all = builder.op(Op.ADD, later, Constant.whole(1));
    Atom most = builder.op(Op.SELECT, builder.op(Op.BELOW, all, later), later, all);
    return builder.op(
        Op.SELECT, builder.op(Op.LESS, range.get(1), range.getFirst()), Constant.whole(0), most);
  }

  private Atom goesOn(Atom done, Atom rounds, List<Atom> state) {
    return switch (loop.skeleton()) {
      case LOOP_FOR -> builder.op(Op.BELOW, done, rounds);
      case LOOP_WHILE -> test(state);
      default ->
          builder
              .choose(
                  builder.op(Op.EQUAL, done, Constant.whole(0)),
                  () -> List.of(Constant.TRUE),
                  () -> List.of(builder.op(Op.NOT, test(state))))
              .getFirst();
    };
  }

  private Atom test(List<Atom> state) {
    return lowering
        .apply(Objects.requireNonNull(loop.test()), Leaves.unpack(forms, state))
        .getFirst()
        .atom();
  }

  private List<Atom> next(List<Atom> all) {
    Atom done = all.getFirst();
    List<Atom> state = Stmts.drop(1, all);
    List<Leaf> arguments = Leaves.unpack(forms, state);
    if (loop.body().parameters().size() > loop.start().size()) {
      List<Atom> range = Leaves.atoms(lowering.leavesOf(loop.range()));
      Atom advance = builder.op(Op.MULTIPLY, done, range.getLast());
      arguments.add(new Leaf.Single(builder.op(Op.ADD, range.getFirst(), advance)));
    }
    Function<List<Leaf>, List<Atom>> replacing =
        made -> {
          List<Atom> next = lowering.leaves.pack(made, place);
          recycle(state, next, builder.op(Op.NOT, builder.op(Op.EQUAL, done, Constant.whole(0))));
          return next;
        };
    Step.Choose settling = settlingChoice();
    List<Atom> next =
        settling == null
            ? replacing.apply(lowering.apply(loop.body(), arguments))
            : unlessSettled(settling, arguments, state, replacing);
    return Stmts.join(List.of(builder.op(Op.ADD, done, Constant.whole(1))), next);
  }

  /**
   * The choice that ends a round, if it follows from the state alone and one branch keeps that as
   * it is. Once a round takes that branch, all do. So a round that takes the other comes after
   * rounds that did too, and the state's buffers are the loop's own.
   */
  private Step.@Nullable Choose settlingChoice() {
    Block body = loop.body();
    if (Form.areScalars(forms)
        || lowering.routines.probes != null
        || lowering.routines.fidelity == Fidelity.COUNTED
        || body.steps().isEmpty()
        || !(body.steps().getLast() instanceof Step.Choose choice)
        || !choice.results().equals(body.results())) {
      return null;
    }
    boolean callsOut =
        stepsBefore().stream()
            .anyMatch(
                step -> Workload.isOpaque(step) || Workload.contains(step, Workload::isOpaque));
    return !callsOut && (keepsState(choice.whenTrue()) || keepsState(choice.whenFalse()))
        ? choice
        : null;
  }

  private List<Step> stepsBefore() {
    return loop.body().steps().subList(0, loop.body().steps().size() - 1);
  }

  /** Never where the body also takes a counter. */
  private boolean keepsState(Block branch) {
    return branch.steps().isEmpty() && branch.results().equals(loop.body().parameters());
  }

  private List<Atom> unlessSettled(
      Step.Choose choice,
      List<Leaf> arguments,
      List<Atom> state,
      Function<List<Leaf>, List<Atom>> replacing) {
    Lowering round = lowering.inner(lowering.setting);
    Block test = new Block(loop.body().parameters(), stepsBefore(), List.of(choice.condition()));
    Function<Block, List<Atom>> taking =
        branch -> keepsState(branch) ? state : replacing.apply(round.apply(branch, List.of()));
    return builder.choose(
        round.write(test, arguments).getFirst().atom(),
        () -> taking.apply(choice.whenTrue()),
        () -> taking.apply(choice.whenFalse()));
  }

  /**
   * If every array of the next state is new in this round or is kept in its place, then the round's
   * other buffers are dead, and so are those that the round before made for the state.
   */
  private void recycle(List<Atom> state, List<Atom> next, Atom afterFirstRound) {
    List<Atom> made = builder.allocations();
    List<Atom> replaced = new ArrayList<>();
    for (int i = 0; i < next.size(); i++) {
      Atom buffer = next.get(i);
      if (buffer.kind().isScalar() || buffer.equals(state.get(i))) {
        continue;
      }
      // Handles may hold any of the buffers.
      if (!made.contains(buffer) || buffer.kind() == Kind.HANDLES) {
        return;
      }
      if (next.indexOf(buffer) == i) {
        replaced.add(state.get(i));
      }
    }
    made.stream()
        .filter(buffer -> !next.contains(buffer) && buffer.kind() != Kind.HANDLES)
        .forEach(buffer -> builder.effect(Op.RECYCLE, buffer));
    builder.when(afterFirstRound, () -> replaced.forEach(old -> builder.effect(Op.RECYCLE, old)));
  }
}
