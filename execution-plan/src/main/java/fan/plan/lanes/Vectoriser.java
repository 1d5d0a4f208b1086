package fan.plan.lanes;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmt;
import fan.plan.kernel.Stmts;
import fan.plan.kernel.Var;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the code for one element into code for as many neighbouring elements as there are lanes, as
 * in Pharr and Mark's ispc (2012). Where lanes disagree both branches run, under masks. It may fail
 * where the element code would not, so it belongs in an attempt.
 */
final class Vectoriser {
  private static final long LONG_LOOP = 1 << 19;

  private static final Set<Op> ROUNDINGS = Set.of(Op.FLOOR, Op.CEIL, Op.ROUND, Op.REAL_TO_INT);

  private final Builder builder;
  private final LaneFormat format;
  private final Dependence dependence;
  private final Doubts doubts;
  private final Site doubted;
  private final List<Var> totals;
  private final Map<Atom, Atom> written = new HashMap<>();

  /** Variables that go up by one from lane to lane. Each is written as its first lane's scalar. */
  private final Set<Atom> consecutive = new HashSet<>();

  /** Variables that the block which defines them checks as an index. */
  private final Set<Atom> indices = new HashSet<>();

  /** The lanes that have really come this way; null if all have. */
  private @Nullable Atom active;

  private Vectoriser(Builder builder, LaneFormat format, Body element, Site doubted) {
    this.builder = builder;
    this.format = format;
    this.dependence = new Dependence(element);
    this.doubts = new Doubts(builder, doubted);
    this.doubted = doubted;
    this.totals = Stmts.drop(1, element.parameters());
  }

  /**
   * The element code takes an index and other scalars, such as a state. The code for lanes takes
   * the first lane's index, and has the others and the results in their {@link LaneFormat#carried}
   * form.
   */
  static Body translate(Builder builder, LaneFormat format, Body element, Site doubted) {
    Var index = element.parameters().getFirst();
    List<Var> state = Stmts.drop(1, element.parameters());
    List<Kind> kinds =
        state.stream()
            .map(
                each -> format.carried(each.kind(), format.broadcast(new Constant(each.kind(), 0))))
            .map(Atom::kind)
            .toList();
    Var first = builder.parameter(Kind.INDEX, index.range());
    Vectoriser vectoriser = new Vectoriser(builder, format, element, doubted);
    vectoriser.written.put(index, first);
    vectoriser.consecutive.add(index);
    return builder.body(
        Stmts.join(List.of(first), builder.parameters(kinds)),
        all -> {
          vectoriser.receive(state, Stmts.drop(1, all));
          vectoriser.write(element);
          vectoriser.doubts.settle();
          return element.results().stream().map(vectoriser::carried).toList();
        });
  }

  private Atom scalar(Atom atom) {
    // Jam must not take the branches of vector code for speculations.
    boolean anything = Var.operandsOf(atom, Op.ANYTHING) != null;
    return anything ? new Constant(atom.kind(), 0) : written.getOrDefault(atom, atom);
  }

  private Atom lanes(Atom atom) {
    if (consecutive.contains(atom)) {
      return format.countUp(scalar(atom));
    }
    return dependence.varies(atom) ? scalar(atom) : format.broadcast(scalar(atom));
  }

  private void noteIndices(Body body) {
    for (Stmt statement : body.statements()) {
      List<Atom> bound =
          statement instanceof Stmt.Check
              ? Var.operandsOf(statement.operands().getFirst(), Op.BELOW)
              : null;
      if (bound != null
          && bound.getLast().range().within(0, Integer.MAX_VALUE)
          && body.statements().stream().anyMatch(s -> s.results().contains(bound.getFirst()))) {
        indices.add(bound.getFirst());
      }
    }
  }

  private void write(Body body) {
    if (Stmts.count(body, Stmts::isLoop) == 0) {
      noteIndices(body);
    }
    for (Stmt statement : body.statements()) {
      if (!Stmts.bodies(statement).isEmpty()
          && !(statement instanceof Stmt.If && dependence.diverges(statement))) {
        doubts.settle();
      }
      switch (statement) {
        case Stmt.Do s -> operation(s);
        case Stmt.Check s -> check(s.operands().getFirst());
        case Stmt.If s when dependence.diverges(s) -> blend(s);
        case Stmt.If s ->
            receive(
                s.results(),
                builder.choose(
                    scalar(s.condition()),
                    () -> branch(s.whenTrue(), s.results()),
                    () -> branch(s.whenFalse(), s.results())));
        case Stmt.For s when !dependence.diverges(s) -> receive(s.results(), loop(s));
        case Stmt.Repeat s -> receive(s.results(), repeat(s));
        default -> throw new NoLanes("a call, or a loop whose length differs from lane to lane");
      }
    }
  }

  private void operation(Stmt.Do step) {
    Op op = step.op();
    List<Atom> operands = step.operands();
    if (op == Op.POLL) {
      builder.effect(op);
    } else if (op == Op.STORE && active == null) {
      Atom value = operands.getLast();
      Atom stored = format.stored(value.kind(), lanes(value));
      builder.effect(op, buffer(operands), scalar(operands.get(1)), stored);
    } else if (op.nature() == Op.Nature.EFFECT || op.nature() == Op.Nature.FRESH) {
      throw new NoLanes(op);
    } else {
      written.put(step.results().getFirst(), compute(step, step.results().getFirst()));
    }
  }

  private Atom compute(Stmt.Do step, Var result) {
    List<Atom> operands = step.operands();
    if (!dependence.varies(result) || staysConsecutive(step)) {
      List<Atom> scalars = operands.stream().map(this::scalar).toList();
      Atom first = builder.op(step.op(), result.kind(), scalars, step.site());
      if (dependence.varies(result)) {
        consecutive.add(result);
        requireConsecutive(step.op(), first);
      }
      return first;
    }
    if (step.op() == Op.LOAD) {
      return format.load(result.kind(), buffer(operands), scalar(operands.getLast()));
    }
    boolean extreme = step.op() == Op.MAX || step.op() == Op.MIN;
    if (extreme && result.kind() == Kind.REAL && totals.contains(operands.getFirst())) {
      return runningExtreme(step.op(), lanes(operands.getFirst()), lanes(operands.getLast()));
    }
    Consumer<Atom> doubt =
        ROUNDINGS.contains(step.op()) && indices.contains(result) ? _ -> {} : this::doubt;
    return format.operate(step, operands.stream().map(this::lanes).toList(), doubt);
  }

  /** Makes sure that the last lane neither overflows nor leaves the first one's panel. */
  private void requireConsecutive(Op op, Atom first) {
    if (op == Op.PANEL) {
      Atom within = builder.op(Op.AND, first, Constant.index(Op.PANEL_WIDTH - 1));
      Atom end = builder.op(Op.ADD, within, format.laneCount());
      doubts.require(builder.op(Op.LESS_OR_EQUAL, end, Constant.index(Op.PANEL_WIDTH)));
    } else if (op.nature() == Op.Nature.CHECKED) {
      List<Atom> span = List.of(first, builder.convert(Kind.LONG, format.laneCount()));
      builder.op(Op.ADD_EXACT, Kind.LONG, span, doubted);
    }
  }

  /** Minding NaNs and signed zeros is slow, and a running extreme seldom changes. */
  private Atom runningExtreme(Op op, Atom total, Atom next) {
    Atom stays = op == Op.MAX ? builder.op(Op.LESS, next, total) : builder.op(Op.LESS, total, next);
    return builder
        .choose(
            any(builder.op(Op.NOT, stays)),
            () -> List.of(builder.op(op, total, next)),
            () -> List.of(total))
        .getFirst();
  }

  private boolean staysConsecutive(Stmt.Do step) {
    Atom a = step.operands().getFirst();
    Atom b = step.operands().getLast();
    boolean offset = consecutive.contains(a) && !dependence.varies(b);
    return switch (step.op()) {
      case ADD, ADD_EXACT -> offset || (consecutive.contains(b) && !dependence.varies(a));
      case SUBTRACT, SUBTRACT_EXACT -> offset;
      case PANEL -> offset && !dependence.varies(step.operands().get(1));
      case CONVERT -> consecutive.contains(a) && step.results().getFirst().kind().isWhole();
      default -> false;
    };
  }

  /** The buffer of a load or a store, which has to be at neighbouring positions. */
  private Atom buffer(List<Atom> operands) {
    if (dependence.varies(operands.getFirst()) || !consecutive.contains(operands.get(1))) {
      throw new NoLanes("elements that are not neighbours in memory");
    }
    return scalar(operands.getFirst());
  }

  /** An index is checked in every lane, active or not, as its load will read them all. */
  private void check(Atom condition) {
    List<Atom> bound = Var.operandsOf(condition, Op.BELOW);
    if (!dependence.varies(condition)) {
      doubts.require(scalar(condition));
    } else if (bound != null
        && consecutive.contains(bound.getFirst())
        && !dependence.varies(bound.getLast())) {
      Atom first = scalar(bound.getFirst());
      Atom more = builder.op(Op.SUBTRACT, format.laneCount(), Constant.ONE);
      Atom last = builder.op(Op.ADD, first, builder.convert(first.kind(), more));
      doubts.require(builder.op(Op.BELOW, first, scalar(bound.getLast())));
      doubts.require(builder.op(Op.BELOW, last, scalar(bound.getLast())));
    } else {
      doubt(builder.op(Op.NOT, format.mask(lanes(condition))));
    }
  }

  private void doubt(Atom mask) {
    doubts.add(mask, active);
  }

  private Atom any(Atom mask) {
    return builder.op(Op.ANY, Kind.BOOL, mask);
  }

  private Atom amongActive(Atom mask) {
    return active == null ? mask : builder.op(Op.AND, mask, builder.convert(mask.kind(), active));
  }

  private void blend(Stmt.If choice) {
    List<Var> results = choice.results();
    Atom mask = format.mask(lanes(choice.condition()));
    List<Atom> first = masked(choice.whenTrue(), mask, results);
    List<Atom> second =
        choice.speculates() ? null : masked(choice.whenFalse(), builder.op(Op.NOT, mask), results);
    for (int i = 0; i < first.size(); i++) {
      written.put(
          results.get(i),
          second == null ? first.get(i) : format.select(mask, first.get(i), second.get(i)));
    }
  }

  /** If no lane has come this way, a loop might never end, and an index be out of range. */
  private List<Atom> masked(Body body, Atom mask, List<Var> targets) {
    Atom outer = active;
    Atom here = amongActive(mask);
    active = here;
    List<Atom> results = new ArrayList<>();
    if (Stmts.count(body, this::needsALane) == 0) {
      write(body);
      for (Atom result : body.results()) {
        results.add(
            dependence.varies(targets.get(results.size())) ? lanes(result) : scalar(result));
      }
    } else {
      doubts.settle();
      List<Atom> zeros = targets.stream().<Atom>map(each -> new Constant(each.kind(), 0)).toList();
      receive(
          targets,
          builder.choose(any(here), () -> branch(body, targets), () -> send(zeros, targets)));
      targets.forEach(target -> results.add(scalar(target)));
    }
    active = outer;
    return results;
  }

  private boolean needsALane(Stmt statement) {
    return Stmts.isLoop(statement)
        || (statement instanceof Stmt.Check && !dependence.varies(statement.operands().getFirst()));
  }

  private List<Atom> loop(Stmt.For loop) {
    List<Var> state = Stmts.drop(1, loop.body().parameters());
    return builder.loop(
        scalar(loop.from()),
        scalar(loop.to()),
        scalar(loop.step()),
        send(loop.start(), state),
        (counter, current) -> {
          written.put(loop.body().parameters().getFirst(), counter);
          receive(state, current);
          return branch(loop.body(), state);
        });
  }

  private List<Atom> repeat(Stmt.Repeat loop) {
    List<Var> state = loop.body().parameters();
    List<Atom> results = loop.body().results();
    Atom test = results.getFirst();
    List<Atom> end =
        builder.repeat(
            Stmts.join(List.of(Constant.whole(0)), send(loop.operands(), state)),
            current -> {
              Atom rounds = builder.op(Op.ADD, current.getFirst(), Constant.whole(1));

              receive(state, Stmts.drop(1, current));
              write(loop.body());
              doubts.settle();
              Atom going = dependence.varies(test) ? amongActive(format.mask(lanes(test))) : active;
              Atom again = going != null && dependence.varies(test) ? any(going) : scalar(test);
              if (going != null) {
                requireNoLongWait(rounds, going);
              }
              return Stmts.join(List.of(again, rounds), send(Stmts.drop(1, results), state));
            });
    return Stmts.drop(1, end);
  }

  /**
   * A lane that is done may have an error ahead of it, and the others may never end. So scalar code
   * takes over if, whenever a long loop has doubled its rounds, some lane is found waiting.
   */
  private void requireNoLongWait(Atom rounds, Atom going) {
    Atom before = builder.op(Op.SUBTRACT, rounds, Constant.whole(1));
    builder.when(
        builder.op(Op.LESS, Constant.whole(LONG_LOOP), rounds),
        () ->
            builder.when(
                builder.op(Op.EQUAL, builder.op(Op.AND, rounds, before), Constant.whole(0)),
                () -> doubts.require(builder.op(Op.NOT, any(builder.op(Op.NOT, going))))));
  }

  private List<Atom> branch(Body body, List<Var> targets) {
    write(body);
    doubts.settle();
    return send(body.results(), targets);
  }

  private Atom carried(Atom atom) {
    return format.carried(atom.kind(), lanes(atom));
  }

  private List<Atom> send(List<Atom> atoms, List<Var> targets) {
    List<Atom> sent = new ArrayList<>();
    for (int i = 0; i < atoms.size(); i++) {
      sent.add(dependence.varies(targets.get(i)) ? carried(atoms.get(i)) : scalar(atoms.get(i)));
    }
    return sent;
  }

  private void receive(List<Var> targets, List<Atom> sent) {
    for (int i = 0; i < targets.size(); i++) {
      Var target = targets.get(i);
      Atom value = sent.get(i);
      written.put(
          target, dependence.varies(target) ? format.uncarried(target.kind(), value) : value);
    }
  }
}
