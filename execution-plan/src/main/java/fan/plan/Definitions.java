package fan.plan;

import fan.language.size.Shape;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plans the definitions that are computed when first needed. Where that makes no difference, one is
 * computed ahead, in the block of its {@code let}; otherwise it gets a cell.
 */
final class Definitions {
  private final Evaluator evaluator;
  private final boolean speculative;
  private final IdentityHashMap<Expr.Let, Set<Binding>> cycleBreakers = new IdentityHashMap<>();

  /** One definition, in one evaluation of its {@code let}. */
  static final class Lazy {
    final Binding binding;
    private final Frame frame;
    private final Draft home;
    private final boolean recursive;
    private boolean started;
    private @Nullable Cell cell;
    private @Nullable Shape shape;

    private Lazy(Binding binding, Frame frame, Draft home, boolean recursive) {
      this.binding = binding;
      this.frame = frame;
      this.home = home;
      this.recursive = recursive;
    }
  }

  private record Cell(Value value, Procedure filler) {}

  /** A {@code speculative} plan may fail where the program does not, and is then not believed. */
  Definitions(Evaluator evaluator, boolean speculative) {
    this.evaluator = evaluator;
    this.speculative = speculative;
  }

  void defer(Expr.Let let, Frame frame) {
    for (Binding binding : let.bindings()) {
      if (!binding.isLazy()) {
        continue;
      }
      boolean recursive =
          cycleBreakers.computeIfAbsent(let, Definitions::cycleBreakers).contains(binding);
      Lazy lazy = new Lazy(binding, frame, evaluator.draft(), recursive);
      binding.pattern().binders().forEach(variable -> frame.defer(variable, lazy));
      if (binding.pattern() instanceof Pattern.Name(Binder name)) {
        if (binding.value() instanceof Expr.Lambda lambda) {
          frame.bind(name, new Known.Closure(lambda, frame, name, recursive));
        } else if (binding.value() instanceof Expr.Extern extern && !extern.type().isData()) {
          frame.bind(name, new Known.Foreign(extern, name));
        }
      }
    }
  }

  /** Definitions such that every cycle among those of a {@code let} goes through one of them. */
  private static Set<Binding> cycleBreakers(Expr.Let let) {
    Map<Binder, Binding> definitions = new HashMap<>();
    for (Binding binding : let.bindings()) {
      if (binding.isLazy()) {
        binding.pattern().binders().forEach(variable -> definitions.put(variable, binding));
      }
    }
    Set<Binding> breakers = Collections.newSetFromMap(new IdentityHashMap<>());
    IdentityHashMap<Binding, Boolean> finished = new IdentityHashMap<>();
    for (Binding binding : let.bindings()) {
      if (binding.isLazy()) {
        search(binding, definitions, finished, breakers);
      }
    }
    return breakers;
  }

  private static void search(
      Binding binding,
      Map<Binder, Binding> definitions,
      IdentityHashMap<Binding, Boolean> finished,
      Set<Binding> breakers) {
    Boolean state = finished.putIfAbsent(binding, false);
    if (state == null) {
      Trees.forEach(
          binding.value(),
          node -> {
            if (node instanceof Expr.Variable use && definitions.containsKey(use.binder())) {
              search(definitions.get(use.binder()), definitions, finished, breakers);
            }
          });
      finished.put(binding, true);
    } else if (!state) {
      breakers.add(binding);
    }
  }

  Known force(Lazy lazy, Expr.Variable use) {
    if (!lazy.started) {
      lazy.started = true;
      plan(lazy, use);
    }
    Known computed = lazy.frame.ownValue(use.binder());
    if (computed != null) {
      return computed;
    }
    Cell cell = cellOf(lazy, use);
    Type type = lazy.binding.pattern().type();
    List<Value> results =
        Shapes.values(type, lazy.shape == null ? evaluator.shapes.any(type) : lazy.shape);
    evaluator.add(new Step.Force(results, cell.value(), cell.filler(), evaluator.origin(use)));
    Frame forced = new Frame(null);
    forced.bind(lazy.binding.pattern(), Known.of(type, results));
    return Objects.requireNonNull(forced.ownValue(use.binder()));
  }

  private void plan(Lazy lazy, Expr.Variable use) {
    Draft site = evaluator.draft();
    Draft own = new Draft(site, false);
    Expr term = lazy.binding.value();
    Known value =
        evaluator.under(
            Context.PLAIN, () -> evaluator.within(own, () -> evaluator.evaluate(term, lazy.frame)));
    if (lazy.cell == null && !lazy.recursive && mayRunAhead(own.steps(), site, lazy.home)) {
      own.mergeInto(lazy.home);
      lazy.frame.bind(lazy.binding.pattern(), value);
      return;
    }
    Cell cell = cellOf(lazy, use);
    List<Value> results = evaluator.within(own, () -> evaluator.functions.flatten(value, term));
    cell.filler().define(new Block(List.of(), own.steps(), results));
    lazy.shape = Shapes.of(value);
  }

  private boolean mayRunAhead(List<Step> steps, Draft site, Draft home) {
    if (site.isSameAs(home)) {
      return true;
    }
    if (Effects.areArithmetic(steps)) {
      return speculative || !Effects.canFail(steps);
    }
    return speculative && (isTable(steps) || (!site.isGuardedWithin(home) && Effects.end(steps)));
  }

  /** Whether they write out an array of scalars or of their tuples, with some arithmetic. */
  private static boolean isTable(List<Step> steps) {
    return steps.stream()
        .allMatch(step ->
            step instanceof Step.Elements table
                ? !RaggedArrays.holdsArrays(table.result().type())
                : Effects.areArithmetic(List.of(step)));
  }

  private Cell cellOf(Lazy lazy, Expr.Variable use) {
    if (lazy.cell == null) {
      Type content = lazy.binding.pattern().type();
      Value cell = Value.of(new Type.Function(Type.Scalar.BOOL, content), Shape.Scalar.UNKNOWN);
      lazy.home.add(new Step.Reserve(cell, evaluator.origin(use)));
      lazy.cell = new Cell(cell, new Procedure(use.binder().name(), lazy.binding.value()));
    }
    return lazy.cell;
  }
}
