package fan.runtime.emit;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Stmt;
import fan.plan.kernel.Stmts;
import java.util.List;

/** The body of a {@link Stmt.Repeat}, cut at the place where the loop may be left. */
record Round(List<Stmt> beforeTest, List<Stmt> afterTest, List<Atom> next) {
  /** A last branch that is taken only if the loop goes on needs no branch of its own. */
  static Round of(Body body) {
    List<Stmt> all = body.statements();
    List<Atom> next = Stmts.drop(1, body.results());
    if (all.isEmpty()
        || !(all.getLast() instanceof Stmt.If last)
        || !last.condition().equals(body.results().getFirst())
        || !last.whenFalse().statements().isEmpty()) {
      return new Round(all, List.of(), next);
    }
    List<Atom> taken = last.whenTrue().results();
    return new Round(
        all.subList(0, all.size() - 1),
        last.whenTrue().statements(),
        next.stream()
            .map(each ->
                last.results().contains(each) ? taken.get(last.results().indexOf(each)) : each)
            .toList());
  }
}
