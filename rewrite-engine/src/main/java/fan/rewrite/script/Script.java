package fan.rewrite.script;

import static java.util.stream.Collectors.joining;

import fan.language.source.Source;
import fan.language.tree.Program;
import fan.rewrite.Rewriter;
import fan.rewrite.Step;
import fan.rewrite.rule.RuleSet;
import java.util.List;
import java.util.function.Function;

/** A {@code .script} file: which rules to apply, and where. */
public final class Script {
  private final Strategy strategy;

  private Script(Strategy strategy) {
    this.strategy = strategy;
  }

  /** Reports every mistake in the file, such as a rule that is not in the set. */
  public static Script parse(Source source, RuleSet rules) {
    return new Script(ScriptParser.parse(source, rules));
  }

  /** The script that takes exactly these steps again. */
  public static String textOf(List<Step> steps) {
    return steps.stream().map(step -> step.line() + "\n").collect(joining());
  }

  /**
   * The steps that it takes. One that fails is an error at its line, which says what was nearest.
   *
   * @param optimize what the word {@code optimize} does
   */
  public List<Step> run(
      Program program, Rewriter rewriter, Function<Program, List<Step>> optimize) {
    return new ScriptRun(rewriter, optimize).stepsOf(strategy, program);
  }
}
