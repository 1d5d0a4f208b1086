package fan.plan.kernel;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement of the kernel form: structured, and with each variable assigned once. */
public sealed interface Stmt {
  /** The variables that it defines for the statements after it. */
  List<Var> results();

  /** The atoms that it reads itself, apart from what its bodies do. */
  List<Atom> operands();

  /** One operation, with one result or none. One that can fail has a site. */
  record Do(List<Var> results, Op op, List<Atom> operands, @Nullable Site site) implements Stmt {}

  /** Fails unless the first operand holds; the others are the numbers for the message. */
  record Check(List<Atom> operands, Site site) implements Stmt {
    @Override
    public List<Var> results() {
      return List.of();
    }
  }

  /** The results are those of the body that ran. */
  record If(List<Var> results, Atom condition, Body whenTrue, Body whenFalse) implements Stmt {
    @Override
    public List<Atom> operands() {
      return List.of(condition);
    }

    /** Whether nothing happens, and no result matters, unless the condition holds. */
    public boolean speculates() {
      return whenFalse.statements().isEmpty()
          && whenFalse.results().stream().allMatch(a -> Var.operandsOf(a, Op.ANYTHING) != null);
    }
  }

  /** Counts up to, and not including, {@code to}. The body takes the counter and then the state. */
  record For(List<Var> results, Atom from, Atom to, Atom step, List<Atom> start, Body body)
      implements Stmt {
    @Override
    public List<Atom> operands() {
      return Stmts.join(List.of(from, to, step), start);
    }
  }

  /**
   * The body takes the state, and gives whether to go on and then the next state. Once it has said
   * no, another round must change no result that is used, so that lanes can wait for each other.
   */
  record Repeat(List<Var> results, List<Atom> operands, Body body) implements Stmt {}

  /** Gives the body's results, or if that fails in any way, the operands. */
  record Attempt(List<Var> results, List<Atom> operands, Body body) implements Stmt {}

  /** As the last thing that a routine does, it uses no stack. */
  record Call(List<Var> results, Routine routine, List<Atom> operands) implements Stmt {}

  /** Makes a closure of a nested routine. */
  record Close(Var closure, Routine routine) implements Stmt {
    @Override
    public List<Var> results() {
      return List.of(closure);
    }

    @Override
    public List<Atom> operands() {
      return List.of();
    }
  }

  /** Calls the closure that is its first operand with the others. */
  record Invoke(List<Var> results, List<Atom> operands) implements Stmt {}
}
