package fan.rewrite.search;

import fan.language.tree.Program;
import fan.rewrite.rule.Lazy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;

/**
 * Costs the programs that rewrites make of one program. In a long program only the equations that
 * changed are costed, before and after, so the work does not grow with the rest.
 */
public final class Appraisal {
  /** Up to this many equations and definitions, costing the whole is as quick. */
  private static final int SHORT = 16;

  /** A rewritten program: what tells it from the others, and its cost. */
  record Variant(Lazy<String> identity, DoubleSupplier cost) {}

  private final Program program;
  private final ToDoubleFunction<Program> cost;
  private final double before;
  private final Lazy<Excerpts> excerpts;
  private final Map<List<Integer>, Double> costsBefore = new ConcurrentHashMap<>();

  /** The cost must be a sum over the equations. */
  public Appraisal(Program program, ToDoubleFunction<Program> cost) {
    this.program = program;
    this.cost = cost;
    this.before = cost.applyAsDouble(program);
    this.excerpts = new Lazy<>(() -> new Excerpts(program));
  }

  public double before() {
    return before;
  }

  /** The cost of a program that rewrites have made of this one. */
  public double after(Program rewritten) {
    return variant(rewritten).cost().getAsDouble();
  }

  Variant variant(Program rewritten) {
    Optional<Excerpts.Change> found =
        program.body().bindings().size() <= SHORT
            ? Optional.empty()
            : excerpts.get().changeTo(rewritten);
    if (found.isEmpty()) {
      return new Variant(
          new Lazy<>(() -> rewritten.key().digest()), () -> cost.applyAsDouble(rewritten));
    }
    Excerpts.Change change = found.get();
    return new Variant(
        new Lazy<>(() -> change.positions() + change.after().key().digest()),
        () -> before - costBefore(change) + cost.applyAsDouble(change.after()));
  }

  private double costBefore(Excerpts.Change change) {
    return costsBefore.computeIfAbsent(
        change.positions(), _ -> cost.applyAsDouble(change.before().get()));
  }
}
