package fan.plan.kernel;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Traversals that treat every kind of statement alike. */
public final class Stmts {
  private Stmts() {}

  /** The bodies directly inside a statement; that of a nested routine is one of them. */
  public static List<Body> bodies(Stmt statement) {
    return switch (statement) {
      case Stmt.If s -> List.of(s.whenTrue(), s.whenFalse());
      case Stmt.For s -> List.of(s.body());
      case Stmt.Repeat s -> List.of(s.body());
      case Stmt.Attempt s -> List.of(s.body());
      case Stmt.Close s -> List.of(s.routine().body());
      case Stmt.Call s -> s.routine().isProcedure() ? List.of() : List.of(s.routine().body());
      case Stmt.Do _, Stmt.Check _, Stmt.Invoke _ -> List.of();
    };
  }

  /** The statement with each of its {@link #bodies} changed. */
  static Stmt mapBodies(Stmt statement, UnaryOperator<Body> change) {
    return switch (statement) {
      case Stmt.If s ->
          new Stmt.If(
              s.results(), s.condition(), change.apply(s.whenTrue()), change.apply(s.whenFalse()));
      case Stmt.For s ->
          new Stmt.For(s.results(), s.from(), s.to(), s.step(), s.start(), change.apply(s.body()));
      case Stmt.Repeat s -> new Stmt.Repeat(s.results(), s.operands(), change.apply(s.body()));
      case Stmt.Attempt s -> new Stmt.Attempt(s.results(), s.operands(), change.apply(s.body()));
      case Stmt.Close s ->
          new Stmt.Close(s.closure(), Routine.nested(change.apply(s.routine().body())));
      case Stmt.Call s when !s.routine().isProcedure() ->
          new Stmt.Call(
              s.results(), Routine.nested(change.apply(s.routine().body())), s.operands());
      case Stmt.Call _, Stmt.Do _, Stmt.Check _, Stmt.Invoke _ -> statement;
    };
  }

  /** Visits each statement, and then those inside it. */
  public static void forEach(Body body, Consumer<Stmt> visit) {
    for (Stmt statement : body.statements()) {
      visit.accept(statement);
      bodies(statement).forEach(inner -> forEach(inner, visit));
    }
  }

  public static int count(Body body, Predicate<Stmt> test) {
    int count = 0;
    for (Stmt statement : body.statements()) {
      count += test.test(statement) ? 1 : 0;
      for (Body inner : bodies(statement)) {
        count += count(inner, test);
      }
    }
    return count;
  }

  public static boolean isLoop(Stmt statement) {
    return statement instanceof Stmt.For || statement instanceof Stmt.Repeat;
  }

  /** The variables that a body reads and does not define, in the order of their first use. */
  public static List<Var> free(Body body) {
    Set<Var> free = new LinkedHashSet<>();
    collectFree(body, new HashSet<>(), free);
    return List.copyOf(free);
  }

  private static void collectFree(Body body, Set<Var> bound, Set<Var> free) {
    List<Var> own = new ArrayList<>();
    Consumer<Var> bind =
        variable -> {
          if (bound.add(variable)) {
            own.add(variable);
          }
        };
    Consumer<Atom> use =
        atom -> {
          if (atom instanceof Var variable && !bound.contains(variable)) {
            free.add(variable);
          }
        };
    body.parameters().forEach(bind);
    for (Stmt statement : body.statements()) {
      statement.operands().forEach(use);
      bodies(statement).forEach(inner -> collectFree(inner, bound, free));
      statement.results().forEach(bind);
    }
    body.results().forEach(use);
    own.forEach(bound::remove);
  }

  public static <T> List<T> join(List<? extends T> first, List<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  public static <T> List<T> flatten(List<List<T>> lists) {
    return lists.stream().flatMap(List::stream).toList();
  }

  /** So many lists of one length. */
  public static <T> List<List<T>> split(List<T> list, int count) {
    int length = list.size() / count;
    return IntStream.range(0, count)
        .mapToObj(i -> list.subList(i * length, (i + 1) * length))
        .toList();
  }

  /** All but the first so many. */
  public static <T> List<T> drop(int count, List<T> list) {
    return list.subList(count, list.size());
  }
}
