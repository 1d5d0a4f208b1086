package fan.plan.lanes;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmt;
import fan.plan.kernel.Stmts;
import fan.plan.kernel.Var;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Unroll and jam: writes a body once for each list of arguments, with the copies interleaved inside
 * shared loops. That hides the latency of one copy behind the others, and shares their common
 * loads.
 */
public final class Jam {
  private final Builder builder;
  private final Dependence dependence;

  /** For each copy, what stands for each of the template's variables. */
  private final List<Map<Atom, Atom>> copies;

  private Jam(Builder builder, Dependence dependence, List<Map<Atom, Atom>> copies) {
    this.builder = builder;
    this.dependence = dependence;
    this.copies = copies;
  }

  /** The results of each copy. The template calls no routine, and its copies are independent. */
  public static List<List<Atom>> write(Builder builder, Body template, List<List<Atom>> arguments) {
    List<Map<Atom, Atom>> copies = new ArrayList<>();
    for (List<Atom> given : arguments) {
      copies.add(new HashMap<>());
      for (int i = 0; i < given.size(); i++) {
        copies.getLast().put(template.parameters().get(i), given.get(i));
      }
    }
    new Jam(builder, new Dependence(template), copies).write(template);
    return copies.stream().map(copy -> in(copy, template.results())).toList();
  }

  private static List<Atom> in(Map<Atom, Atom> copy, List<Atom> atoms) {
    return atoms.stream().map(atom -> copy.getOrDefault(atom, atom)).toList();
  }

  private Atom shared(Atom atom) {
    return copies.getFirst().getOrDefault(atom, atom);
  }

  private void write(Body body) {
    for (Stmt statement : body.statements()) {
      if (copies.size() > 1 && dependence.diverges(statement)) {
        copies.forEach(copy -> new Jam(builder, dependence, List.of(copy)).write(statement));
      } else {
        write(statement);
      }
    }
  }

  private void write(Stmt statement) {
    List<Var> results = statement.results();
    switch (statement) {
      case Stmt.Do s -> operation(s);
      case Stmt.Check s -> {
        for (Map<Atom, Atom> copy : copies) {
          List<Atom> operands = in(copy, s.operands());
          builder.check(operands.getFirst(), s.site(), Stmts.drop(1, operands));
        }
      }
      case Stmt.If s ->
          bind(
              results,
              builder.choose(
                  shared(s.condition()),
                  () -> branch(s.whenTrue(), results),
                  () -> branch(s.whenFalse(), results)));
      case Stmt.Attempt s ->
          bind(
              results,
              builder.attempt(gather(s.operands(), results), () -> branch(s.body(), results)));
      case Stmt.For s -> bind(results, loop(s));
      case Stmt.Repeat s -> bind(results, repeat(s));
      case Stmt.Call _, Stmt.Close _, Stmt.Invoke _ ->
          throw new IllegalArgumentException("a call cannot be jammed");
    }
  }

  private void operation(Stmt.Do step) {
    if (step.op() == Op.ANY) {
      Atom either =
          copies.stream()
              .map(copy -> in(copy, step.operands()).getFirst())
              .distinct()
              .reduce(this::either)
              .orElseThrow();
      Var result = step.results().getFirst();
      bind(List.of(result), List.of(builder.op(Op.ANY, result.kind(), either)));
      return;
    }
    boolean varies = dependence.anyVaries(Stmts.join(step.results(), step.operands()));
    List<Atom> results = new ArrayList<>();
    for (Map<Atom, Atom> copy : varies ? copies : copies.subList(0, 1)) {
      List<Atom> operands = in(copy, step.operands());
      if (step.results().isEmpty()) {
        builder.effect(step.op(), operands.toArray(Atom[]::new));
      } else {
        results.add(builder.op(step.op(), step.results().getFirst().kind(), operands, step.site()));
      }
    }
    bind(step.results(), results);
  }

  /** Masks have few registers, so signs are gathered in lanes and compared once. */
  private Atom either(Atom first, Atom second) {
    List<Atom> a = Var.operandsOf(first, Op.LESS);
    List<Atom> b = Var.operandsOf(second, Op.LESS);
    if (a != null
        && b != null
        && first.kind() == Kind.LONG_MASK
        && a.getLast().equals(b.getLast())
        && List.of(Constant.whole(0)).equals(Var.operandsOf(a.getLast(), Op.BROADCAST))) {
      return builder.op(Op.LESS, builder.op(Op.OR, a.getFirst(), b.getFirst()), a.getLast());
    }
    return builder.op(Op.OR, first, second);
  }

  private List<Atom> branch(Body body, List<Var> results) {
    write(body);
    return gather(body.results(), results);
  }

  private List<Atom> loop(Stmt.For loop) {
    Var counter = loop.body().parameters().getFirst();
    List<Var> state = Stmts.drop(1, loop.body().parameters());
    return builder.loop(
        shared(loop.from()),
        shared(loop.to()),
        shared(loop.step()),
        gather(loop.start(), state),
        (at, current) -> {
          bind(List.of(counter), List.of(at));
          bind(state, current);
          return branch(loop.body(), state);
        });
  }

  private List<Atom> repeat(Stmt.Repeat loop) {
    List<Var> state = loop.body().parameters();
    List<Atom> results = loop.body().results();
    return builder.repeat(
        gather(loop.operands(), state),
        current -> {
          bind(state, current);
          write(loop.body());
          return Stmts.join(
              List.of(shared(results.getFirst())), gather(Stmts.drop(1, results), state));
        });
  }

  /** One atom for each target that all copies share, and one a copy for each other target. */
  private List<Atom> gather(List<Atom> atoms, List<Var> targets) {
    List<Atom> all = new ArrayList<>();
    for (int i = 0; i < atoms.size(); i++) {
      for (Map<Atom, Atom> copy :
          dependence.varies(targets.get(i)) ? copies : copies.subList(0, 1)) {
        all.add(copy.getOrDefault(atoms.get(i), atoms.get(i)));
      }
    }
    return all;
  }

  /** The inverse of {@link #gather}. */
  private void bind(List<Var> targets, List<Atom> all) {
    int next = 0;
    for (Var target : targets) {
      boolean varies = dependence.varies(target);
      for (int i = 0; i < copies.size(); i++) {
        copies.get(i).put(target, all.get(next + (varies ? i : 0)));
      }
      next += varies ? copies.size() : 1;
    }
  }
}
