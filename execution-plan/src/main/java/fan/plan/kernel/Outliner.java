package fan.plan.kernel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Cuts a body into routines of a size that a target's compiler takes. Each attempt becomes a
 * routine of its own, and the pieces of a long body hand on their variables through a frame.
 */
public final class Outliner {
  /** A body that is longer than this, in {@link #weight}, is cut up. */
  private static final int LONGEST_BODY = 650;

  private Outliner() {}

  public static Body outline(Body body) {
    List<Stmt> statements = body.statements().stream().map(Outliner::outline).toList();
    Body whole = new Body(body.parameters(), statements, body.results());
    return weight(whole) > LONGEST_BODY ? cut(whole) : whole;
  }

  /** Lanes cannot cross from one routine to another, so an attempt is written small enough. */
  private static Stmt outline(Stmt statement) {
    if (!(statement instanceof Stmt.Attempt attempt)) {
      return Stmts.mapBodies(statement, Outliner::outline);
    }
    List<Var> results = copies(attempt.results());
    Stmt call = new Stmt.Call(results, Routine.nested(attempt.body()), List.of());
    return new Stmt.Attempt(
        attempt.results(),
        attempt.operands(),
        new Body(List.of(), List.of(call), List.copyOf(results)));
  }

  /**
   * Gives each loop that calls nothing a routine of its own. Inside a recursion, which the JIT
   * inlines into itself, such a loop's variables would not stay in registers.
   */
  public static Body withLoopsApart(Body body) {
    List<Stmt> statements = new ArrayList<>();
    for (Stmt statement : body.statements()) {
      Body alone = new Body(List.of(), List.of(statement), List.copyOf(statement.results()));
      if (Stmts.isLoop(statement)
          && Stmts.count(alone, s -> s instanceof Stmt.Call || s instanceof Stmt.Invoke) == 0) {
        statements.add(new Stmt.Call(statement.results(), Routine.nested(alone), List.of()));
      } else {
        statements.add(
            statement instanceof Stmt.If
                ? Stmts.mapBodies(statement, Outliner::withLoopsApart)
                : statement);
      }
    }
    return new Body(body.parameters(), statements, body.results());
  }

  /** Moves out the seldom taken branch that makes tasks, so that the JIT inlines the recursion. */
  public static Body withTasksApart(Body body) {
    List<Stmt> statements = new ArrayList<>();
    for (Stmt statement : body.statements()) {
      if (!(statement instanceof Stmt.If choice)) {
        statements.add(statement);
      } else if (Var.operandsOf(choice.condition(), Op.WANTS_PARTS) == null) {
        statements.add(Stmts.mapBodies(choice, Outliner::withTasksApart));
      } else {
        List<Var> results = copies(choice.results());
        Stmt call = new Stmt.Call(results, Routine.nested(choice.whenTrue()), List.of());
        Body apart = new Body(List.of(), List.of(call), List.copyOf(results));
        statements.add(
            new Stmt.If(choice.results(), choice.condition(), apart, choice.whenFalse()));
      }
    }
    return new Body(body.parameters(), statements, body.results());
  }

  private static List<Var> copies(List<? extends Atom> atoms) {
    return atoms.stream().map(atom -> variable(atom.kind())).toList();
  }

  private static Var variable(Kind kind) {
    return new Var(kind, Range.of(kind), 0, null, List.of());
  }

  /** Grows with the code in the routine itself: about one for every six bytes of JVM code. */
  private static int weight(Body body) {
    return body.results().size() + body.statements().stream().mapToInt(Outliner::weight).sum();
  }

  private static int weight(Stmt statement) {
    int weight = 1 + statement.results().size() + statement.operands().size() / 2;
    boolean elsewhere = statement instanceof Stmt.Call || statement instanceof Stmt.Close;
    for (Body inner : Stmts.bodies(statement)) {
      weight += elsewhere ? Stmts.free(inner).size() : weight(inner);
    }
    return weight;
  }

  private static Body cut(Body body) {
    List<Body> pieces = pieces(body);
    Map<Var, Integer> definers = new HashMap<>();
    Map<Var, Integer> lastReaders = new LinkedHashMap<>();
    List<List<Var>> reads = new ArrayList<>();
    for (Body piece : pieces) {
      int number = reads.size();
      reads.add(Stmts.free(piece).stream().filter(definers::containsKey).toList());
      reads.getLast().forEach(variable -> lastReaders.put(variable, number));
      piece.statements().forEach(s -> s.results().forEach(result -> definers.put(result, number)));
    }
    Map<Var, Atom> slots = new HashMap<>();
    lastReaders.keySet().forEach(variable -> slots.put(variable, Constant.index(slots.size())));
    Var frame = variable(Kind.HANDLES);
    List<Stmt> calls = new ArrayList<>();
    calls.add(
        new Stmt.Do(List.of(frame), Op.ALLOCATE, List.of(Constant.index(slots.size())), null));
    for (int number = 0; number < pieces.size(); number++) {
      List<Stmt> statements = new ArrayList<>();
      for (Var variable : reads.get(number)) {
        Atom slot = slots.getOrDefault(variable, Constant.ZERO);
        statements.add(new Stmt.Do(List.of(variable), Op.PEEK, List.of(frame, slot), null));
        if (!variable.kind().isScalar() && lastReaders.getOrDefault(variable, 0) == number) {
          statements.add(store(frame, slot, new Constant(Kind.HANDLE, 0)));
        }
      }
      Body piece = pieces.get(number);
      for (Stmt statement : piece.statements()) {
        statements.add(statement);
        for (Var result : statement.results()) {
          if (slots.containsKey(result)) {
            statements.add(store(frame, slots.get(result), result));
          }
        }
      }
      Routine routine = Routine.nested(new Body(List.of(), statements, piece.results()));
      calls.add(new Stmt.Call(copies(piece.results()), routine, List.of()));
    }
    return new Body(body.parameters(), calls, List.copyOf(calls.getLast().results()));
  }

  private static Stmt store(Var frame, Atom slot, Atom value) {
    return new Stmt.Do(List.of(), Op.STORE, List.of(frame, slot, value), null);
  }

  /** The last piece gives the body's results, so that a tail call stays one. */
  private static List<Body> pieces(Body body) {
    List<Body> pieces = new ArrayList<>();
    List<Stmt> current = new ArrayList<>();
    int weight = 0;
    for (Stmt statement : body.statements()) {
      int own = weight(statement);
      if (weight + own > LONGEST_BODY && !current.isEmpty()) {
        pieces.add(new Body(List.of(), current, List.of()));
        current = new ArrayList<>();
        weight = 0;
      }
      current.add(statement);
      weight += own;
    }
    pieces.add(new Body(List.of(), current, body.results()));
    return pieces;
  }
}
