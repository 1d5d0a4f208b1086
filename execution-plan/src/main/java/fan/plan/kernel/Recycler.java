package fan.plan.kernel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives up each buffer after its last use, if it is never known by another name. */
public final class Recycler {
  /** Making a buffer of up to this length is quicker than looking for a dead one. */
  private static final int LONGEST_NEW_BUFFER = 512;

  /** Whatever is used in any other way than by reading or writing its elements. */
  private final Set<Atom> escaping = new HashSet<>();

  /** What each closure captures. */
  private final Map<Atom, List<Var>> captures = new HashMap<>();

  private Recycler() {}

  /** The body has no tail call that must stay one. */
  public static Body recycle(Body body) {
    Recycler recycler = new Recycler();
    recycler.escaping.addAll(body.results());
    Stmts.forEach(body, recycler::inspect);
    for (Atom atom : List.copyOf(recycler.escaping)) {
      recycler.escaping.addAll(recycler.uses(recycler.captures.getOrDefault(atom, List.of())));
    }
    return recycler.rewrite(body);
  }

  /** Whether code that makes this buffer looks for a dead one first. */
  public static boolean reuses(Stmt statement) {
    return statement instanceof Stmt.Do step
        && step.op() == Op.ALLOCATE
        && step.results().getFirst().kind() != Kind.HANDLES
        && step.operands().getFirst().range().high() > LONGEST_NEW_BUFFER;
  }

  private void inspect(Stmt statement) {
    Stmts.bodies(statement).forEach(inner -> escaping.addAll(inner.results()));
    if (statement instanceof Stmt.Close close) {
      captures.put(close.closure(), Stmts.free(close.routine().body()));
    }
    List<Atom> operands = statement.operands();
    escaping.addAll(
        statement instanceof Stmt.Do step
            ? switch (step.op()) {
              case LOAD, PEEK, STORE, IN_BLOCKS, FORK -> Stmts.drop(1, operands);
              case COPY, LENGTH -> List.of();
              default -> operands;
            }
            : operands);
  }

  private Body rewrite(Body body) {
    Set<Atom> waiting = new HashSet<>();
    body.statements().stream().filter(Recycler::reuses).forEach(s -> waiting.addAll(s.results()));
    waiting.removeAll(escaping);
    List<Stmt> backwards = new ArrayList<>();
    for (Stmt statement : body.statements().reversed()) {
      if (!waiting.isEmpty()) {
        for (Var used : uses(Stmts.free(new Body(List.of(), List.of(statement), List.of())))) {
          if (waiting.remove(used)) {
            backwards.add(new Stmt.Do(List.of(), Op.RECYCLE, List.of(used), null));
          }
        }
      }
      backwards.add(Stmts.mapBodies(statement, this::rewrite));
    }
    return new Body(body.parameters(), List.copyOf(backwards.reversed()), body.results());
  }

  private List<Var> uses(List<Var> variables) {
    List<Var> all = new ArrayList<>(variables);
    variables.forEach(each -> all.addAll(uses(captures.getOrDefault(each, List.of()))));
    return all;
  }
}
