package fan.plan.kernel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the kernel form of one procedure. It simplifies as it goes, computes nothing twice, and
 * puts each pure operation outside the loops that it does not depend on.
 */
public final class Builder {
  private static final int LITTLE = 6;

  private final List<Level> levels = new ArrayList<>();

  /** How a block relates to the one around it. */
  private enum Role {
    BRANCH,
    LOOP,
    /** Lanes may not leave it: the machine's vector types load only when it runs. */
    ATTEMPT
  }

  private record Level(Role role, List<Stmt> statements, Map<Computation, Atom> known) {}

  /** An operation; without one, a Bool that has been checked or a long that is not the greatest. */
  private record Computation(@Nullable Op op, Kind kind, List<Atom> operands) {}

  /** The depth of the block that is being written. */
  public int depth() {
    return levels.size() - 1;
  }

  public Atom op(Op op, Atom... operands) {
    Kind first = operands[0].kind();
    Kind kind =
        switch (op) {
          case EQUAL, LESS, LESS_OR_EQUAL, BELOW -> first.truth();
          case SELECT -> operands[1].kind();
          default -> first;
        };
    return op(op, kind, operands);
  }

  public Atom op(Op op, Kind kind, Atom... operands) {
    return op(op, kind, List.of(operands), null);
  }

  public Atom op(Op op, Kind kind, List<Atom> operands, @Nullable Site site) {
    Atom simpler = Simplifier.simplify(this, op, kind, operands);
    if (simpler != null) {
      return simpler;
    }
    boolean shared = op.nature() != Op.Nature.FRESH && op.nature() != Op.Nature.EFFECT;
    Computation computation = new Computation(op, kind, operands);
    Atom known = shared ? find(computation) : null;
    if (known != null) {
      return known;
    }
    int depth = op.nature() == Op.Nature.PURE ? placeFor(kind, operands) : depth();
    Var result = new Var(kind, Simplifier.rangeOf(op, kind, operands), depth, op, operands);
    levels.get(depth).statements().add(new Stmt.Do(List.of(result), op, operands, site));
    if (shared) {
      levels.get(depth).known().put(computation, result);
    }
    return result;
  }

  private @Nullable Atom find(Computation computation) {
    for (Level level : levels.reversed()) {
      Atom known = level.known().get(computation);
      if (known != null) {
        return known;
      }
    }
    return null;
  }

  /** Just outside the outermost loop that none of the operands is defined in. */
  private int placeFor(Kind kind, List<Atom> operands) {
    int least = 0;
    for (Atom operand : operands) {
      least = Math.max(least, operand.depth());
    }
    int place = depth();
    for (int depth = depth(); depth > least; depth--) {
      Role role = levels.get(depth).role();
      if (role == Role.ATTEMPT && kind.isVector()) {
        break;
      }
      place = role == Role.LOOP ? depth - 1 : place;
    }
    return place;
  }

  public void effect(Op op, Atom... operands) {
    add(new Stmt.Do(List.of(), op, List.of(operands), null));
  }

  public void effect(Op op, Site site, List<Atom> operands) {
    add(new Stmt.Do(List.of(), op, operands, site));
  }

  public void check(Atom condition, Site site, List<Atom> details) {
    Computation computation = new Computation(null, Kind.BOOL, List.of(condition));
    if (!condition.is(1) && find(computation) == null) {
      add(new Stmt.Check(Stmts.join(List.of(condition), details), site));
      levels.getLast().known().put(computation, condition);
    }
  }

  /** A whole number of which the caller knows more than its range says. */
  public Atom narrowed(Atom number, Range range) {
    Var result = new Var(number.kind(), range, depth(), null, List.of());
    add(new Stmt.Do(List.of(result), Op.CONVERT, List.of(number), null));
    return result;
  }

  public Atom convert(Kind kind, Atom value) {
    return op(Op.CONVERT, kind, value);
  }

  /** Writes at the end of a block around this one, so ahead of the statement that is open there. */
  public void at(int depth, Runnable write) {
    List<Level> inner = levels.subList(depth + 1, levels.size());
    List<Level> suspended = List.copyOf(inner);
    inner.clear();
    try {
      write.run();
    } finally {
      levels.addAll(suspended);
    }
  }

  /** The buffers that have been allocated so far directly in the block that is being written. */
  public List<Atom> allocations() {
    List<Atom> buffers = new ArrayList<>();
    for (Stmt statement : levels.getLast().statements()) {
      if (statement instanceof Stmt.Do step && step.op() == Op.ALLOCATE) {
        buffers.addAll(step.results());
      }
    }
    return buffers;
  }

  /** A variable of the next body that is opened. */
  public Var parameter(Kind kind, Range range) {
    return new Var(kind, range, depth() + 1, null, List.of());
  }

  public List<Var> parameters(List<Kind> kinds) {
    return kinds.stream().map(kind -> parameter(kind, Range.of(kind))).toList();
  }

  /** A body that may run many times, and that no statement holds yet. */
  public Body body(List<Var> parameters, UnaryOperator<List<Atom>> write) {
    return open(Role.LOOP, parameters, write);
  }

  private Body open(Role role, List<Var> parameters, UnaryOperator<List<Atom>> write) {
    Level level = new Level(role, new ArrayList<>(), new HashMap<>());
    levels.add(level);
    try {
      List<Atom> results = List.copyOf(write.apply(List.copyOf(parameters)));
      return new Body(parameters, level.statements(), results);
    } finally {
      levels.removeLast();
    }
  }

  public List<Atom> choose(
      Atom condition, Supplier<List<Atom>> whenTrue, Supplier<List<Atom>> whenFalse) {
    if (condition instanceof Constant) {
      return (condition.is(1) ? whenTrue : whenFalse).get();
    }
    Body first = branchIf(condition, whenTrue);
    Body second = open(Role.BRANCH, List.of(), _ -> whenFalse.get());
    if (isLittleLogic(first) && isLittleLogic(second)) {
      return List.of(op(Op.SELECT, condition, inline(first).getFirst(), inline(second).getFirst()));
    }
    if (Walks.isStep(condition, first, second)) {
      List<Atom> a = inline(first);
      List<Atom> b = inline(second);
      return IntStream.range(0, a.size())
          .mapToObj(i -> Walks.blend(this, condition, a.get(i), b.get(i)))
          .toList();
    }
    return either(condition, first, second);
  }

  /** Scalars that matter only if the condition holds, and whose errors count only then. */
  public List<Atom> speculate(Atom condition, Supplier<List<Atom>> write) {
    Body body = branchIf(condition, write);
    if (body.statements().stream().allMatch(Builder::isPure)) {
      return inline(body);
    }
    List<Atom> anything = body.results().stream().map(a -> op(Op.ANYTHING, a.kind())).toList();
    return either(condition, body, new Body(List.of(), List.of(), anything));
  }

  private Body branchIf(Atom condition, Supplier<List<Atom>> write) {
    return open(
        Role.BRANCH,
        List.of(),
        _ -> {
          assume(condition);
          return write.get();
        });
  }

  private List<Atom> either(Atom condition, Body first, Body second) {
    List<Atom> merged = new ArrayList<>();
    List<Var> results = new ArrayList<>();
    List<Atom> firsts = new ArrayList<>();
    List<Atom> seconds = new ArrayList<>();
    for (int i = 0; i < first.results().size(); i++) {
      Atom a = first.results().get(i);
      Atom b = second.results().get(i);
      if (a.equals(b)) {
        merged.add(a);
      } else {
        results.add(new Var(a.kind(), a.range().union(b.range()), depth(), null, List.of()));
        merged.add(results.getLast());
        firsts.add(a);
        seconds.add(b);
      }
    }
    add(
        new Stmt.If(
            results,
            condition,
            new Body(List.of(), first.statements(), firsts),
            new Body(List.of(), second.statements(), seconds)));
    return merged;
  }

  /** Such a branch costs less to compute either way than to jump over, or to blend in lanes. */
  private static boolean isLittleLogic(Body branch) {
    return kinds(branch.results()).equals(List.of(Kind.BOOL))
        && branch.statements().size() <= LITTLE
        && branch.statements().stream()
            .allMatch(s -> isPure(s) && s.results().getFirst().kind() == Kind.BOOL);
  }

  private static boolean isPure(Stmt statement) {
    return statement instanceof Stmt.Do step && step.op().nature() == Op.Nature.PURE;
  }

  private List<Atom> inline(Body branch) {
    Map<Atom, Atom> again = new HashMap<>();
    UnaryOperator<List<Atom>> renamed =
        atoms -> atoms.stream().map(a -> again.getOrDefault(a, a)).toList();
    for (Stmt statement : branch.statements()) {
      Var result = statement.results().getFirst();
      Op op = ((Stmt.Do) statement).op();
      again.put(result, op(op, result.kind(), renamed.apply(statement.operands()), null));
    }
    return renamed.apply(branch.results());
  }

  private void assume(Atom condition) {
    List<Atom> both = Var.operandsOf(condition, Op.AND);
    List<Atom> ordered = Var.operandsOf(condition, Op.LESS);
    if (both != null) {
      both.forEach(this::assume);
    } else if (ordered != null) {
      assumeBelowSomething(ordered.getFirst());
    }
  }

  /** For the rest of the block that is being written, so adding 1 to it cannot overflow there. */
  public void assumeBelowSomething(Atom number) {
    levels.getLast().known().put(new Computation(null, Kind.LONG, List.of(number)), number);
  }

  /** Whether the branch that is being written is taken only if some number is greater. */
  boolean isBelowSomething(Atom number) {
    return find(new Computation(null, Kind.LONG, List.of(number))) != null;
  }

  public void when(Atom condition, Runnable write) {
    Supplier<List<Atom>> body =
        () -> {
          write.run();
          return List.of();
        };
    choose(condition, body, List::of);
  }

  /** The body is given the counter and the state, and returns the next state. */
  public List<Atom> loop(
      Atom from,
      Atom to,
      Atom step,
      List<Atom> start,
      BiFunction<Atom, List<Atom>, List<Atom>> write) {
    long low = from.range().low();
    Var counter = parameter(Kind.INDEX, new Range(low, Math.max(low, to.range().high() - 1)));
    Body body =
        body(
            Stmts.join(List.of(counter), parameters(kinds(start))),
            all -> write.apply(counter, Stmts.drop(1, all)));
    return define(kinds(start), results -> new Stmt.For(results, from, to, step, start, body));
  }

  public void each(Atom count, Consumer<Atom> write) {
    each(Constant.ZERO, count, Constant.ONE, write);
  }

  /** A loop with no state. */
  public void each(Atom from, Atom to, Atom step, Consumer<Atom> write) {
    loop(
        from,
        to,
        step,
        List.of(),
        (counter, none) -> {
          write.accept(counter);
          return none;
        });
  }

  /** A quotient that is rounded up. */
  public Atom dividedUp(Atom dividend, Atom divisor) {
    return op(
        Op.ADD, op(Op.QUOTIENT, op(Op.SUBTRACT, dividend, Constant.ONE), divisor), Constant.ONE);
  }

  /** See {@link Stmt.Repeat} for what the body returns. */
  public List<Atom> repeat(List<Atom> start, UnaryOperator<List<Atom>> write) {
    Body body = body(parameters(kinds(start)), write);
    return define(kinds(start), results -> new Stmt.Repeat(results, start, body));
  }

  public List<Atom> attempt(List<Atom> otherwise, Supplier<List<Atom>> write) {
    Body body = open(Role.ATTEMPT, List.of(), _ -> write.get());
    return define(kinds(otherwise), results -> new Stmt.Attempt(results, otherwise, body));
  }

  public List<Atom> call(Routine routine, List<Atom> arguments, List<Kind> kinds) {
    return define(kinds, results -> new Stmt.Call(results, routine, arguments));
  }

  public Atom close(Body body) {
    Routine routine = Routine.nested(body);
    return define(List.of(Kind.HANDLE), results -> new Stmt.Close(results.getFirst(), routine))
        .getFirst();
  }

  /**
   * Runs the code for each block of so many elements, on several threads if it is {@code shared}.
   * The code is given the block's number, its first position and the position after its last.
   */
  public void inBlocks(Atom count, Atom size, Atom shared, Consumer<List<Atom>> write) {
    effect(Op.IN_BLOCKS, block(write), count, size, shared, Constant.FALSE);
  }

  /** Likewise for blocks that wait for those before them, and so must be begun in order. */
  public void inChainedBlocks(Atom count, Atom size, Atom shared, Consumer<List<Atom>> write) {
    effect(Op.IN_BLOCKS, block(write), count, size, shared, Constant.TRUE);
  }

  /** The closure for the code of one block. */
  public Atom block(Consumer<List<Atom>> write) {
    List<Var> block = Stream.generate(() -> parameter(Kind.INDEX, Range.SIZES)).limit(3).toList();
    Body task =
        body(
            block,
            given -> {
              write.accept(given);
              return List.of();
            });
    return close(task);
  }

  public List<Atom> invoke(Atom closure, List<Atom> arguments, List<Kind> kinds) {
    return define(
        kinds, results -> new Stmt.Invoke(results, Stmts.join(List.of(closure), arguments)));
  }

  private List<Atom> define(List<Kind> kinds, Function<List<Var>, Stmt> statement) {
    List<Var> results =
        kinds.stream()
            .map(kind -> new Var(kind, Range.of(kind), depth(), null, List.of()))
            .toList();
    add(statement.apply(results));
    return List.copyOf(results);
  }

  private void add(Stmt statement) {
    levels.getLast().statements().add(statement);
  }

  public static List<Kind> kinds(List<? extends Atom> atoms) {
    return atoms.stream().map(Atom::kind).toList();
  }
}
