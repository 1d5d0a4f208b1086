package fan.plan.lanes;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmt;
import fan.plan.kernel.Stmts;
import fan.plan.kernel.Var;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which of a body's variables can differ when it is run side by side on different arguments. */
final class Dependence {
  private final Set<Atom> varying = new HashSet<>();

  Dependence(Body body) {
    varying.addAll(body.parameters());
    int found;
    do {
      found = varying.size();
      Stmts.forEach(body, this::spread);
    } while (found != varying.size());
  }

  boolean varies(Atom atom) {
    return varying.contains(atom);
  }

  boolean anyVaries(List<? extends Atom> atoms) {
    return atoms.stream().anyMatch(varying::contains);
  }

  /** Whether the runs can take different ways through a branch or a loop. */
  boolean diverges(Stmt statement) {
    return switch (statement) {
      case Stmt.If s -> varies(s.condition());
      case Stmt.For s -> anyVaries(List.of(s.from(), s.to(), s.step()));
      case Stmt.Repeat s -> varies(s.body().results().getFirst());
      default -> false;
    };
  }

  private void spread(Stmt statement) {
    List<Var> results = statement.results();
    boolean keptApart =
        statement instanceof Stmt.If s ? !s.speculates() : statement instanceof Stmt.For;
    if (keptApart && diverges(statement)) {
      varying.addAll(results);
    }
    switch (statement) {
      case Stmt.Do s -> {
        if (s.op() == Op.ALLOCATE || (s.op() != Op.ANY && anyVaries(s.operands()))) {
          varying.addAll(results);
        }
      }
      case Stmt.If s -> {
        flow(s.whenTrue().results(), results);
        flow(s.whenFalse().results(), results);
      }
      case Stmt.For s ->
          carry(s.start(), Stmts.drop(1, s.body().parameters()), s.body().results(), results);
      case Stmt.Repeat s ->
          carry(s.operands(), s.body().parameters(), Stmts.drop(1, s.body().results()), results);
      case Stmt.Attempt s -> {
        flow(s.operands(), results);
        flow(s.body().results(), results);
      }
      case Stmt.Check _, Stmt.Call _, Stmt.Close _, Stmt.Invoke _ -> varying.addAll(results);
    }
  }

  private void carry(List<Atom> start, List<Var> state, List<Atom> next, List<Var> results) {
    flow(start, state);
    flow(next, state);
    flow(state, results);
    flow(results, state);
  }

  private void flow(List<? extends Atom> from, List<Var> to) {
    for (int i = 0; i < from.size(); i++) {
      if (varies(from.get(i))) {
        varying.add(to.get(i));
      }
    }
  }
}
