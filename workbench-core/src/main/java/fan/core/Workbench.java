package fan.core;

import fan.catalog.Catalog;
import fan.core.cluster.Cluster;
import fan.core.cluster.ClusterRunner;
import fan.core.data.Inputs;
import fan.core.run.Comparison;
import fan.core.run.LocalCutoffs;
import fan.core.run.Runner;
import fan.cost.CostModel;
import fan.cost.Counts;
import fan.cost.Estimate;
import fan.cost.Gain;
import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import fan.cost.machine.Model;
import fan.cost.machine.QuickEstimate;
import fan.cost.profile.Equations;
import fan.cost.record.Recorder;
import fan.cost.record.Recording;
import fan.language.cache.CacheFolder;
import fan.language.check.Checker;
import fan.language.data.Data;
import fan.language.laws.Laws;
import fan.language.laws.Prover;
import fan.language.source.Diagnostic;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.tree.Program;
import fan.plan.InOrderNotes;
import fan.plan.Plan;
import fan.plan.Planner;
import fan.rewrite.Match;
import fan.rewrite.Rewriter;
import fan.rewrite.Step;
import fan.rewrite.file.PatternRule;
import fan.rewrite.file.RuleFile;
import fan.rewrite.rule.Direction;
import fan.rewrite.rule.Lazy;
import fan.rewrite.rule.Rule;
import fan.rewrite.rule.RuleSet;
import fan.rewrite.script.Script;
import fan.rewrite.search.Appraisal;
import fan.rewrite.search.Search;
import fan.rewrite.verify.RuleVerifier;
import fan.rewrite.verify.Verification;
import fan.runtime.CountedRun;
import fan.runtime.Executable;
import fan.runtime.ProbedRun;
import fan.runtime.export.JavaExport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one API of the front ends: check a program, derive others from it, cost them and run them.
 *
 * <p>It is immutable and may be shared between threads, which should have large stacks. A fault in
 * the user's text or data is a {@link FanException}. Interrupting a thread cancels its work.
 */
public final class Workbench {
  private static final Comparator<Suggestion> BEST_FIRST =
      Comparator.comparing((Suggestion each) -> !each.match().applies())
          .thenComparingDouble(Suggestion::after);

  /** A smaller gain in predicted time is as likely to turn out a loss. */
  private static final double LEAST_SURE_GAIN = 0.1;

  private final Path cache;
  private final Laws laws;
  private final List<Source> ownRules;
  private final Lazy<RuleSet> rules;
  private final Lazy<Rewriter> rewriter;

  private Workbench(Path cache, Laws laws, List<Source> ownRules, Supplier<RuleSet> rules) {
    Lazy<RuleSet> loaded = new Lazy<>(rules);
    this.cache = cache;
    this.laws = laws;
    this.ownRules = ownRules;
    this.rules = loaded;
    this.rewriter = new Lazy<>(() -> new Rewriter(loaded.get(), laws));
  }

  /** With the built-in rules, and the user's caches. */
  public static Workbench open() {
    CacheFolder.prune(CacheFolder.standard());
    return open(CacheFolder.standard());
  }

  /** Keeps its proofs and searches in this folder. */
  public static Workbench open(Path cache) {
    return new Workbench(
        cache, Prover.cachedIn(cache.resolve("proofs")), List.of(), Catalog::rules);
  }

  /** A workbench that also has the rules of this file. One that fails its test never applies. */
  public Workbench withRules(Source file) {
    List<Rule> tested = new ArrayList<>();
    for (PatternRule rule : RuleFile.read(file)) {
      Verification outcome = verify(rule);
      tested.add(outcome instanceof Verification.Passed ? rule : new BarredRule(rule, outcome));
    }
    RuleSet all = rules.get().plus(tested);
    return new Workbench(
        cache, laws, Stream.concat(ownRules.stream(), Stream.of(file)).toList(), () -> all);
  }

  /** Each direction of each rule, in the order of the catalog. */
  public List<Rule> rules() {
    return rules.get().all();
  }

  /** Tries one direction of a rule on seeded random instances. */
  public Verification verify(Rule rule) {
    return rule instanceof BarredRule barred
        ? barred.verification()
        : new RuleVerifier(laws).verify(rule);
  }

  /** An error for each of the user's rules that failed its test. */
  public List<Diagnostic> barredRules() {
    List<Rule> loaded = ownRules.isEmpty() ? List.of() : rules();
    return loaded.stream()
        .flatMap(rule ->
            rule instanceof BarredRule barred ? Stream.of(barred.diagnostic()) : Stream.empty())
        .toList();
  }

  /** The rule of this name, forwards. */
  public Rule rule(String name) {
    return rules.get().named(name, Direction.FORWARDS, null);
  }

  /** Measures this computer, which takes some seconds. Progress goes from 0 to 1. */
  public static Machine calibrate(DoubleConsumer progress) {
    return new Calibration(open(), QuickEstimate.ofThisComputer()).measure(progress);
  }

  public Checked check(Source source, Entry entry) {
    Checker.Result result = checker(source, entry);
    Program program = result.program();
    List<Diagnostic> found = new ArrayList<>(result.diagnostics());
    if (program != null) {
      found.addAll(InOrderNotes.of(Planner.plan(program, laws)));
    }
    return new Checked(program, found);
  }

  /** The checked program, without the proofs that notes need; or every error, thrown. */
  public Program load(Source source, Entry entry) {
    Checker.Result result = checker(source, entry);
    Program program = result.program();
    if (program == null) {
      throw new FanException(result.diagnostics());
    }
    return program;
  }

  private Checker.Result checker(Source source, Entry entry) {
    return Checker.check(
        source, new Checker.Options(entry.program(), entry.scalar(), entry.classPath()), laws);
  }

  /** Throws if the target names a size or a setting that the program does not have. */
  public void checkNames(Program program, Target target) {
    model(target).checkNames(program);
  }

  public Estimate cost(Program program, Target target) {
    return model(target).estimate(program);
  }

  /** The difference as a formula, with where it breaks even. */
  public Gain gain(Program before, Program after, Target target) {
    return model(target).gain(before, after);
  }

  SortedMap<String, Double> observe(Program program, Target target, List<Data> inputs) {
    Counts counts = new Counts(model(target), program);
    if (counts.areWanted()) {
      CountedRun.run(program, laws, inputs, Runner.allThreads(), counts::add);
    }
    return counts.means();
  }

  /** Runs a program once, counting its operations and noting its tasks. */
  Recording record(Program program, Sample sample, Machine settings) {
    Plan plan = Planner.plan(program, laws);
    Recorder recorder = new Recorder(plan, equationsOf(program), settings.settings());
    if (!ProbedRun.attempt(program, plan, recorder.probe(), sample.inputs())) {
      compile(program).run(sample.inputs(), 1);
      throw new FanException(
          program.entry().span(),
          "on these inputs only the written order gives an answer, and that has no tasks to simulate; a rewrite may have overflowed, or a recursion be very deep");
    }
    return recorder.finish();
  }

  Equations equationsOf(Program program) {
    return new Equations(cost(program, new Target(Machines.PAPER, Map.of())));
  }

  Executable compile(Program program) {
    return LocalCutoffs.compile(program, program, laws);
  }

  Path cacheFolder(String name) {
    return cache.resolve(name);
  }

  private CostModel model(Target target) {
    return new CostModel(target.machine(), target.costSizes(), laws);
  }

  /** Every match: those that may apply first, and the cheapest result first. */
  public List<Suggestion> suggest(Program program, Target target) {
    Appraisal appraisal = new Appraisal(program, model(target)::predict);
    List<Suggestion> suggestions = new ArrayList<>();
    for (Match match : rewriter.get().matches(program)) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
      if (!match.rule().isSuggestedAt(match.node(), program.scope())) {
        continue;
      }
      Program result = match.refusal().isPresent() ? program : rewriter.get().outcomeOf(match);
      // An assumption can also change the cost of equations that the rule leaves alone.
      double after =
          match.refusal().isPresent()
              ? appraisal.before()
              : result.assumptions().equals(program.assumptions())
                  ? appraisal.after(result)
                  : model(target).predict(result);
      suggestions.add(new Suggestion(match, result, appraisal.before(), after));
    }
    suggestions.sort(BEST_FIRST);
    return suggestions;
  }

  /** Applies a rule at the first place where it may, in the named equation if one is given. */
  public Step apply(Program program, String rule, Direction direction, @Nullable String at) {
    return rewriter.get().apply(program, rules.get().named(rule, direction, null), at);
  }

  /** The steps that a script takes. The target is asked for only if the script searches. */
  public List<Step> script(Program program, Source script, Supplier<Target> target) {
    return Script.parse(script, rules.get())
        .run(program, rewriter.get(), from -> optimize(from, target.get()).steps());
  }

  /** A script that takes these steps again. */
  public static String scriptOf(List<Step> steps) {
    return Script.textOf(steps);
  }

  /** The program that these steps lead to. */
  public static Program after(Program original, List<Step> steps) {
    return steps.isEmpty() ? original : steps.getLast().program();
  }

  /** Searches for the cheapest program, or recalls the same search. */
  public Optimized optimize(Program program, Target target) {
    SearchCache earlier = new SearchCache(cache.resolve("searches"), program, target, ownRules);
    SearchCache.Found found =
        earlier.recall(script -> script(program, script, () -> target)).orElse(null);
    if (found == null) {
      Optimized result = search(program, target);
      earlier.remember(new SearchCache.Found(result.steps(), result.reason()));
      return result;
    }
    CostModel model = model(target);
    Program best = after(program, found.steps());
    return new Optimized(
        found.steps(), best, model.predict(program), model.predict(best), found.reason(), true);
  }

  /** Searches afresh. */
  public Optimized search(Program program, Target target) {
    double leastGain = target.machine().model() == Model.FORK_JOIN ? LEAST_SURE_GAIN : 0;
    Search.Result found =
        new Search(rewriter.get(), model(target)::predict).run(program, leastGain);
    return new Optimized(
        found.steps(),
        found.program(),
        found.before(),
        found.after(),
        found.stop().reason(),
        false);
  }

  /**
   * Prepares to run a program that was derived from an original, which may be the same one. A run
   * that meets an error or a doubtful Real is repeated with the original, in the written order.
   */
  public Runner runner(Program original, Program chosen, Runner.Engine engine) {
    return Runner.of(original, chosen, engine, laws);
  }

  /** The same on a cluster. */
  public ClusterRunner runner(Program original, Program chosen, Cluster cluster) {
    return cluster.runner(original, chosen, laws);
  }

  /**
   * The code that a runner compiles, as a class of its own.
   *
   * @param script the steps from the original to the chosen program, for the class's comment
   */
  public JavaClass export(
      Program original, Program chosen, String script, JavaClass.Options options) {
    JavaExport export = new JavaExport(original, chosen, laws, !options.scalarOnly());
    String name = Objects.requireNonNullElseGet(options.className(), export::usualName);
    return new JavaClass(
        name, export.text(options.packageName(), name, script), export.usesLanes());
  }

  /** Compares two programs on the reference interpreter, and throws if their answers differ. */
  public Comparison compare(Program original, Program rewritten, Inputs inputs) {
    return Comparison.of(original, rewritten, inputs);
  }
}
