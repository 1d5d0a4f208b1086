package fan.plan.kernel;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Drops what nothing needs: operations, parts of a loop's state, and buffers that nothing reads.
 */
public final class Pruner {
  private final Set<Atom> live = new HashSet<>();
  private final Set<Atom> allocated = new HashSet<>();
  private final Set<Stmt> kept = Collections.newSetFromMap(new IdentityHashMap<>());

  private Pruner() {}

  /** A body with the same parameters, results, effects and errors. */
  public static Body prune(Body body) {
    Pruner pruner = new Pruner();
    Stmts.forEach(
        body,
        statement -> {
          if (statement instanceof Stmt.Do step && step.op() == Op.ALLOCATE) {
            pruner.allocated.addAll(step.results());
          }
        });
    pruner.live.addAll(body.results());
    int found;
    do {
      found = pruner.live.size() + pruner.kept.size();
      pruner.mark(body);
    } while (found != pruner.live.size() + pruner.kept.size());
    return pruner.sweep(body);
  }

  /** Whether the body has a statement that stays. */
  private boolean mark(Body body) {
    boolean any = false;
    for (Stmt statement : body.statements().reversed()) {
      if (mark(statement)) {
        kept.add(statement);
        any = true;
      }
    }
    return any;
  }

  private boolean mark(Stmt statement) {
    boolean wanted = statement.results().stream().anyMatch(live::contains);
    return switch (statement) {
      case Stmt.Do s -> (wanted || matters(s)) && use(s.operands());
      case Stmt.If s -> {
        use(liveAmong(s.whenTrue().results(), s.results()));
        use(liveAmong(s.whenFalse().results(), s.results()));
        boolean first = mark(s.whenTrue());
        yield (mark(s.whenFalse()) || first || wanted) && use(s.operands());
      }
      case Stmt.For s -> {
        markState(s.results(), Stmts.drop(1, s.body().parameters()), s.start(), s.body().results());
        yield (mark(s.body()) || wanted) && use(List.of(s.from(), s.to(), s.step()));
      }
      case Stmt.Repeat s -> {
        List<Atom> next = s.body().results();
        markState(s.results(), s.body().parameters(), s.operands(), Stmts.drop(1, next));
        use(next.subList(0, 1));
        mark(s.body());
        yield true;
      }
      case Stmt.Attempt s -> {
        use(liveAmong(s.body().results(), s.results()));
        use(liveAmong(s.operands(), s.results()));
        yield mark(s.body()) || wanted;
      }
      case Stmt.Check _, Stmt.Call _, Stmt.Close _, Stmt.Invoke _ -> {
        for (Body inner : Stmts.bodies(statement)) {
          use(inner.results());
          mark(inner);
        }
        yield use(statement.operands());
      }
    };
  }

  private boolean matters(Stmt.Do step) {
    return switch (step.op()) {
      case STORE, COPY, RECYCLE -> {
        Atom buffer = step.operands().getFirst();
        yield live.contains(buffer) || !allocated.contains(buffer);
      }
      default -> step.op().nature() == Op.Nature.EFFECT || step.op().nature() == Op.Nature.CHECKED;
    };
  }

  private void markState(List<Var> results, List<Var> state, List<Atom> start, List<Atom> next) {
    use(liveAmong(state, results));
    use(liveAmong(start, state));
    use(liveAmong(next, state));
  }

  private boolean use(List<? extends Atom> atoms) {
    live.addAll(atoms);
    return true;
  }

  /** The items in the places of the live variables. */
  private <T> List<T> liveAmong(List<T> items, List<Var> variables) {
    return IntStream.range(0, items.size())
        .filter(i -> live.contains(variables.get(i)))
        .mapToObj(items::get)
        .toList();
  }

  private Body sweep(Body body) {
    return sweep(body, body.parameters(), body.results());
  }

  private Body sweep(Body body, List<Var> parameters, List<Atom> results) {
    List<Stmt> statements = new ArrayList<>();
    for (Stmt statement : body.statements()) {
      if (kept.contains(statement)) {
        statements.add(sweep(statement));
      }
    }
    return new Body(parameters, statements, results);
  }

  private Stmt sweep(Stmt statement) {
    List<Var> results = statement.results();
    return switch (statement) {
      case Stmt.If s ->
          new Stmt.If(
              liveAmong(results, results),
              s.condition(),
              branch(s.whenTrue(), results),
              branch(s.whenFalse(), results));
      case Stmt.Attempt s ->
          new Stmt.Attempt(
              liveAmong(results, results),
              liveAmong(s.operands(), results),
              branch(s.body(), results));
      case Stmt.For s -> {
        List<Var> state = Stmts.drop(1, s.body().parameters());
        List<Var> parameters =
            Stmts.join(s.body().parameters().subList(0, 1), liveAmong(state, state));
        Body body = sweep(s.body(), parameters, liveAmong(s.body().results(), state));
        yield new Stmt.For(
            liveAmong(results, state),
            s.from(),
            s.to(),
            s.step(),
            liveAmong(s.start(), state),
            body);
      }
      case Stmt.Repeat s -> {
        List<Var> state = s.body().parameters();
        List<Atom> all = s.body().results();
        List<Atom> next = Stmts.join(all.subList(0, 1), liveAmong(Stmts.drop(1, all), state));
        yield new Stmt.Repeat(
            liveAmong(results, state),
            liveAmong(s.operands(), state),
            sweep(s.body(), liveAmong(state, state), next));
      }
      default -> Stmts.mapBodies(statement, this::sweep);
    };
  }

  private Body branch(Body body, List<Var> results) {
    return sweep(body, List.of(), liveAmong(body.results(), results));
  }
}
