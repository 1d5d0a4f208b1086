package fan.cli.command;

import fan.cli.option.DerivationOptions;
import fan.cli.report.Fields;
import fan.cli.report.Table;
import fan.cli.report.Words;
import fan.core.Suggestion;
import fan.core.Target;
import fan.core.Workbench;
import fan.cost.Estimate;
import fan.cost.Gain;
import fan.language.laws.Verdict;
import fan.language.tree.Program;
import fan.rewrite.Match;
import fan.rewrite.rule.Condition;
import fan.rewrite.rule.Direction;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code fan suggest}. */
@Command(
    name = "suggest",
    description = "Lists the rules that match, with their side conditions and predicted gain.",
    footer = "%nExample: fan suggest mss-alg2.fan --machine paper --size n=8000 --set p=8")
public final class SuggestCommand extends ProgramCommand {
  /** A gain as a formula needs the whole program's cost, so only the first few get one. */
  private static final int EXPLAINED = 30;

  @Parameters(paramLabel = "FILE", description = "A .fan file.")
  Path file;

  @Mixin DerivationOptions derivation;

  @Override
  int execute() {
    Job job = load(file);
    Workbench workbench = job.workbench();
    Target target = job.target();
    Program program =
        Workbench.after(job.program(), derivation.steps(workbench, job.program(), () -> target));
    List<Suggestion> all = workbench.suggest(program, target);
    List<Suggestion> explained = all.subList(0, Math.min(EXPLAINED, all.size()));
    Function<Suggestion, Optional<Gain>> gains =
        each ->
            canBeTaken(each.match()) && explained.contains(each)
                ? Optional.of(workbench.gain(program, each.result(), target))
                : Optional.empty();
    Estimate estimate = workbench.cost(program, target);
    if (json) {
      printJson(all, gains, estimate);
    } else {
      printText(all, gains, estimate);
    }
    return OK;
  }

  private static boolean canBeTaken(Match match) {
    return match.applies() || match.status().equals("unknown");
  }

  private void printJson(
      List<Suggestion> all, Function<Suggestion, Optional<Gain>> gains, Estimate estimate) {
    List<Fields> suggestions =
        all.stream()
            .filter(each -> each.match().refusal().isEmpty())
            .map(each -> fields(each, gains.apply(each)))
            .toList();
    List<Fields> refused =
        all.stream()
            .map(Suggestion::match)
            .flatMap(match -> match.refusal().map(why -> place(match).with("reason", why)).stream())
            .toList();
    new Fields()
        .with("suggestions", suggestions)
        .with("refused", refused)
        .withBasis(estimate)
        .print(out());
  }

  private static Fields place(Match match) {
    return new Fields()
        .with("rule", match.rule().name())
        .with("at", match.at())
        .with("backwards", match.rule().direction() == Direction.BACKWARDS)
        .withPlace(match.span());
  }

  private static Fields fields(Suggestion suggestion, Optional<Gain> gain) {
    Match match = suggestion.match();
    Fields fields =
        place(match)
            .with("status", match.status())
            .withNumber("before", suggestion.before())
            .withNumber("after", suggestion.after())
            .with("conditions", match.conditions().stream().map(SuggestCommand::fields).toList());
    if (match.applies()) {
      fields.with("step", match.step().line());
    }
    gain.ifPresent(known ->
        fields
            .with("improves_if", known.improvesIf())
            .with("breaks_even", known.breakEvens().stream().map(Object::toString).toList()));
    return fields;
  }

  private static Fields fields(Condition condition) {
    Fields fields =
        new Fields().with("law", condition.law()).with("verdict", condition.verdict().word());
    return switch (condition.verdict()) {
      case Verdict.Refuted(String counterexample) -> fields.with("counterexample", counterexample);
      case Verdict.Unknown(String reason) -> fields.with("reason", reason);
      case Verdict.Proved _, Verdict.Assumed _ -> fields;
    };
  }

  private void printText(
      List<Suggestion> all, Function<Suggestion, Optional<Gain>> gains, Estimate estimate) {
    Table table = new Table("lllrrl").row("step", "line", "status", "before", "after", "");
    for (Suggestion each : all) {
      Match match = each.match();
      String step =
          match.applies() ? match.step().line() : match.rule().title() + " at " + match.at();
      String line = String.format(Locale.ROOT, "%d:%d", match.span().line(), match.span().column());
      if (match.refusal().isPresent()) {
        table.row(step, line, match.status());
        table.detail(match.refusal().get());
        continue;
      }
      table.row(
          step,
          line,
          match.status(),
          estimate.machine().format(each.before()),
          estimate.machine().format(each.after()),
          canBeTaken(match)
              ? Words.change(each.before(), each.after()) + (match.applies() ? "" : ", if assumed")
              : "does not apply");
      table.detail(match.rule().purpose());
      match.conditions().forEach(condition -> table.detail(describe(condition)));
      gains.apply(each).ifPresent(gain -> describe(gain).forEach(table::detail));
    }
    if (all.isEmpty()) {
      out().println("No rule matches.");
    } else {
      table.print(out());
      out().println();
      out().println(Words.basis(estimate));
    }
  }

  private static String describe(Condition condition) {
    return condition.law()
        + ": "
        + condition.verdict().word()
        + switch (condition.verdict()) {
          case Verdict.Refuted(String counterexample) -> "; " + counterexample;
          case Verdict.Unknown(String reason) -> "; " + reason;
          case Verdict.Proved _, Verdict.Assumed _ -> "";
        };
  }

  /** The condition in symbols, and then the sizes and processor counts where it turns. */
  private static List<String> describe(Gain gain) {
    String condition = gain.improvesIf();
    if (List.of("always", "never").contains(condition)) {
      return List.of("improves: " + condition);
    }
    List<String> turns = gain.breakEvens().stream().map(Object::toString).toList();
    String where =
        turns.isEmpty()
            ? "at " + (gain.saved().value() > 0 ? "every" : "no") + " size and processor count"
            : "if " + String.join("; or if ", turns);
    return List.of("improves if " + condition, "with all else as it is, that holds " + where);
  }
}
