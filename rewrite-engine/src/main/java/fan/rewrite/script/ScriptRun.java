package fan.rewrite.script;

import static java.util.stream.Collectors.joining;

import fan.language.source.Diagnostic;
import fan.language.source.FanException;
import fan.language.tree.Key;
import fan.language.tree.Program;
import fan.rewrite.Location;
import fan.rewrite.Rewriter;
import fan.rewrite.Step;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;

/** Carries out strategies. */
record ScriptRun(Rewriter rewriter, Function<Program, List<Step>> optimize) {
  /** A {@code repeat} may make a program this many times larger, and then some, before it stops. */
  private static final int MOST_GROWTH = 10;

  private static final int GROWTH_ALLOWANCE = 2000;
  private static final int STEPS_SHOWN = 6;

  private sealed interface Outcome {}

  private record Done(List<Step> steps) implements Outcome {}

  /** Explained only if it stops the script, as most failures are caught. */
  private record Failed(List<Supplier<Diagnostic>> reasons) implements Outcome {}

  List<Step> stepsOf(Strategy strategy, Program program) {
    return switch (run(strategy, program, new Location(null, Location.FIRST_THAT_APPLIES))) {
      case Done done -> List.copyOf(done.steps());
      case Failed failed ->
          throw new FanException(failed.reasons().stream().map(Supplier::get).toList());
    };
  }

  private Outcome run(Strategy strategy, Program program, Location where) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    return switch (strategy) {
      case Strategy.Apply apply -> apply(apply, program, where);
      case Strategy.Optimize _ -> new Done(optimize.apply(program));
      case Strategy.At at -> run(at.inner(), program, at.location());
      case Strategy.Sequence sequence -> each(sequence.parts(), program, where);
      case Strategy.Choice choice -> first(choice.alternatives(), program, where);
      case Strategy.Try(Strategy inner) ->
          run(inner, program, where) instanceof Done done ? done : new Done(List.of());
      case Strategy.Repeat repeat -> repeat(repeat, program, where);
    };
  }

  private Outcome apply(Strategy.Apply apply, Program program, Location where) {
    Supplier<Diagnostic> reason =
        () -> Diagnostic.error(apply.span(), rewriter.whyNot(program, apply.rule(), where));
    return rewriter
        .attempt(program, apply.rule(), where)
        .<Outcome>map(step -> new Done(List.of(step)))
        .orElse(new Failed(List.of(reason)));
  }

  private Outcome each(List<Strategy> parts, Program program, Location where) {
    List<Step> steps = new ArrayList<>();
    for (Strategy part : parts) {
      Outcome outcome = run(part, after(steps, program), where);
      if (!(outcome instanceof Done done)) {
        return outcome;
      }
      steps.addAll(done.steps());
    }
    return new Done(steps);
  }

  private Outcome first(List<Strategy> alternatives, Program program, Location where) {
    List<Supplier<Diagnostic>> reasons = new ArrayList<>();
    for (Strategy alternative : alternatives) {
      Outcome outcome = run(alternative, program, where);
      if (!(outcome instanceof Failed failed)) {
        return outcome;
      }
      reasons.addAll(failed.reasons());
    }
    return new Failed(reasons);
  }

  private Outcome repeat(Strategy.Repeat repeat, Program program, Location where) {
    List<Step> steps = new ArrayList<>();
    Map<Key, Integer> visited = new HashMap<>(Map.of(program.key(), 0));
    int largest = MOST_GROWTH * Terms.size(program.root()) + GROWTH_ALLOWANCE;
    while (run(repeat.inner(), after(steps, program), where) instanceof Done done
        && !done.steps().isEmpty()) {
      steps.addAll(done.steps());
      Program now = after(steps, program);
      Integer earlier = visited.putIfAbsent(now.key(), steps.size());
      if (earlier != null) {
        throw endless(repeat, "goes round in a cycle", steps.subList(earlier, steps.size()));
      }
      if (Terms.size(now.root()) > largest || steps.size() > largest) {
        throw endless(repeat, "keeps making the program larger", done.steps());
      }
    }
    return new Done(steps);
  }

  private static FanException endless(Strategy.Repeat repeat, String how, List<Step> steps) {
    String shown = steps.stream().limit(STEPS_SHOWN).map(Step::line).collect(joining(", "));
    return new FanException(
        repeat.span(),
        "this `repeat` %s (%s%s); take a rule out of it"
            .formatted(how, shown, steps.size() > STEPS_SHOWN ? ", ..." : ""));
  }

  private static Program after(List<Step> steps, Program program) {
    return steps.isEmpty() ? program : steps.getLast().program();
  }
}
