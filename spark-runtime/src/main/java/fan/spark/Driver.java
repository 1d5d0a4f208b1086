package fan.spark;

import fan.language.data.Fault;
import fan.language.interpret.Operations;
import fan.language.interpret.Scalars;
import fan.language.tree.Binding;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import fan.runtime.support.Slab;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/**
 * Steps through a plan, and runs each step where {@link Placement} puts it.
 *
 * @param nanoseconds gets the time of each of the entry's equations, by identity
 */
record Driver(Placement placement, Kernels kernels, Blocks blocks, Map<Binding, Long> nanoseconds) {
  /** Gives the outputs, none of which is a view. */
  List<Held> run(Block main, List<Held> inputs) {
    Scope scope = new Scope(null);
    scope.bind(main.parameters(), inputs);
    for (Step step : main.steps()) {
      long start = System.nanoTime();
      run(step, scope);
      Binding equation = step.origin().equation();
      if (equation != null && !(step instanceof Step.Compute)) {
        nanoseconds.merge(equation, System.nanoTime() - start, Long::sum);
      }
    }
    return stored(main.results(), site(main.steps().getLast(), scope));
  }

  private List<Held> run(Block block, List<Held> arguments, Site around) {
    Scope scope = new Scope(around.scope());
    scope.bind(block.parameters(), arguments);
    block.steps().forEach(step -> run(step, scope));
    return stored(block.results(), site(around.step(), scope));
  }

  private Site site(Step step, Scope scope) {
    return new Site(step, scope, placement, kernels, blocks);
  }

  private static List<Held> stored(List<Value> values, Site site) {
    return values.stream().map(site::stored).toList();
  }

  private void run(Step step, Scope scope) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    Site site = site(step, scope);
    List<Held> results =
        switch (placement.of(step)) {
          case CHECK -> Site.held(step.results(), site.check(step.results()));
          case VIEW -> List.of(view(site));
          case CONTROL -> control(site);
          case MOVE -> {
            Stream<Value> arrays = Steps.operands(step).stream().filter(Value::isArray);
            boolean inHand = step instanceof Step.Index index && isInHand(scope.get(index.array()));
            yield !inHand && arrays.anyMatch(scope::isDistributed)
                ? new Moves(site).run()
                : here(site);
          }
          case PASS -> {
            Pass pass = (Pass) step;
            yield pass.inputs().stream().map(Pass.Input::array).anyMatch(scope::isDistributed)
                ? new DistributedPass(site, pass).run()
                : here(site);
          }
          case DRIVER -> here(site);
        };
    scope.bind(step.results(), results);
  }

  private static boolean isInHand(Held array) {
    return array instanceof Held.Local
        || (array instanceof Held.Spread spread && spread.whole != null);
  }

  /** Checks it, and finds its sizes. */
  private Held view(Site site) {
    Step step = site.step();
    if (step instanceof Step.Delayed delayed) {
      return new Held.View(step, site.scope().sizes(delayed.like()));
    }
    if (step instanceof Step.Project project) {
      return new Held.View(step, site.scope().sizes(project.array()));
    }
    Step.Arrange view = (Step.Arrange) step;
    if (view.skeleton() != Skeleton.PAIR
        && view.skeleton() != Skeleton.ROWS
        && !Placement.generates(view)) {
      // A halo is cut from stored rows.
      site.stored(view.operands().getLast());
    }
    site.check(List.of());
    int rank = ((Type.Array) view.result().type()).rank();
    return new Held.View(
        step,
        Placement.generates(view)
            ? view.operands().stream()
                .limit(rank)
                .map(size -> (int) site.scope().bits(size))
                .toList()
            : site.scope().sizes(view.operands().getLast()).subList(0, rank));
  }

  private List<Held> here(Site site) {
    Step step = site.step();
    return switch (step) {
      case Step.Compute compute -> List.of(computed(compute, site.scope()));
      case Step.Close _, Step.Reserve _ -> List.of(new Held.Recipe(step));
      // `using seq` is about threads, and a task has one.
      case Step.Primitive _ when step.results().isEmpty() -> List.of();
      default -> {
        Fragment fragment = new Fragment(site, false);
        if (step instanceof Step.Scatter s) {
          // Spark may still need the base, to compute a lost block again.
          placement.reads(s).forEach(fragment::need);
          fragment.steps.add(
              new Step.Scatter(s.result(), s.base(), s.updates(), false, s.origin()));
        } else {
          fragment.add(step);
        }
        List<Value> data = step.results().stream().filter(Placement::isData).toList();
        List<Slab> slabs = fragment.runHere("whole", data);
        List<Held> held = new ArrayList<>(Site.held(data, slabs));
        yield step.results().stream()
            .map(result -> Placement.isData(result) ? held.removeFirst() : new Held.Recipe(step))
            .toList();
      }
    };
  }

  private static Held computed(Step.Compute step, Scope scope) {
    long first = scope.bits(step.operands().getFirst());
    long last = scope.bits(step.operands().getLast());
    try {
      return Scope.scalar(
          step.result().type(), Operations.apply(step.op(), step.operandType(), first, last));
    } catch (ArithmeticException e) {
      throw Scalars.located(e, step.origin().span());
    }
  }

  private List<Held> control(Site site) {
    return switch (site.step()) {
      case Step.Choose choice ->
          run(
              site.scope().bits(choice.condition()) != 0 ? choice.whenTrue() : choice.whenFalse(),
              List.of(),
              site);
      case Step.Call call -> run(call.procedure().body(), stored(call.arguments(), site), site);
      case Step.Force force -> {
        Held.Recipe cell = (Held.Recipe) site.scope().get(force.cell());
        if (cell.content == null) {
          cell.content = run(force.procedure().body(), List.of(), site);
        }
        yield cell.content;
      }
      case Step.Loop loop when loop.test() == null -> counted(loop, site);
      case Step step -> tested((Step.Loop) step, site);
    };
  }

  private List<Held> counted(Step.Loop loop, Site site) {
    long to = site.scope().bits(loop.range().get(1));
    long step = site.scope().bits(loop.range().getLast());
    if (step <= 0) {
      throw Fault.LOOP_STEP.at(loop.origin().span(), step);
    }
    List<Held> state = stored(loop.start(), site);
    for (long at = site.scope().bits(loop.range().getFirst()); at <= to; at += step) {
      state = round(loop, Values.join(state, List.of(Scope.scalar(Type.Scalar.INT, at))), site);
      if (at > Long.MAX_VALUE - step) {
        break;
      }
    }
    return state;
  }

  private List<Held> tested(Step.Loop loop, Site site) {
    boolean repeats = loop.skeleton() == Skeleton.LOOP_REPEAT;
    Block test = Objects.requireNonNull(loop.test());
    List<Held> state = stored(loop.start(), site);
    state = repeats ? round(loop, state, site) : state;
    while (holds(run(test, state, site)) != repeats) {
      state = round(loop, state, site);
    }
    return state;
  }

  private static boolean holds(List<Held> truth) {
    return ((boolean[]) ((Held.Local) truth.getFirst()).slabs.getFirst().elements())[0];
  }

  private List<Held> round(Step.Loop loop, List<Held> state, Site site) {
    List<Held> next = run(loop.body(), state, site);
    blocks.keepOnly(Stream.concat(next.stream(), site.scope().all()));
    return next;
  }
}
