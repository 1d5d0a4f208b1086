package fan.cli.command;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import fan.cli.option.RuleOptions;
import fan.cli.report.Fields;
import fan.cli.report.Progress;
import fan.cli.report.Table;
import fan.cli.report.Terminal;
import fan.cli.report.Words;
import fan.core.Workbench;
import fan.rewrite.rule.Boxes;
import fan.rewrite.rule.Direction;
import fan.rewrite.rule.Rule;
import fan.rewrite.verify.Verification;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fan rules}. */
@Command(
    name = "rules",
    description = "Lists the catalog of rules, or tests each of them.",
    footer = {"%nExamples:", "  fan rules SR-ARA", "  fan rules --verify --rules mine.rules"})
public final class RulesCommand extends Subcommand {
  @Parameters(paramLabel = "NAME", description = "Only these rules, in full.")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--verify",
      description = "Tries each rule on seeded random instances, and reports counterexamples.")
  boolean verify;

  @Mixin RuleOptions ruleOptions;

  @Override
  int execute() {
    Workbench workbench = ruleOptions.workbench();
    List<Rule> rules =
        names.isEmpty()
            ? workbench.rules().stream()
                .filter(rule -> rule.direction() == Direction.FORWARDS)
                .toList()
            : names.stream().map(workbench::rule).toList();
    workbench.barredRules().forEach(barred -> err().println(Terminal.coloured(barred.render())));
    if (verify) {
      return verify(rules, workbench);
    }
    if (json) {
      new Fields()
          .with("rules", rules.stream().map(rule -> fields(rule, workbench)).toList())
          .print(out());
    } else if (names.isEmpty()) {
      printFamilies(rules, workbench);
    } else {
      rules.forEach(rule -> printBoxes(rule, workbench));
    }
    return workbench.barredRules().isEmpty() ? OK : USERS_FAULT;
  }

  private int verify(List<Rule> rules, Workbench workbench) {
    Table table = new Table("lll");
    List<Fields> reports = new ArrayList<>();
    int failed = 0;
    try (Progress progress = new Progress(err(), "verifying")) {
      for (Rule rule : rules) {
        Verification outcome = verifyEachWay(rule, workbench);
        failed += outcome instanceof Verification.Passed ? 0 : 1;
        table.row(rule.name(), outcome.word(), outcome.detail());
        reports.add(
            fields(rule, workbench)
                .with("verification", outcome.word())
                .with(
                    outcome instanceof Verification.Failed ? "counterexample" : "detail",
                    outcome.detail()));
        progress.accept((double) reports.size() / rules.size());
      }
    }
    if (json) {
      new Fields().with("rules", reports).print(out());
    } else {
      table.print(out());
      out().printf("%s verified, %d not%n", Words.count(rules.size() - failed, "rule"), failed);
    }
    return failed == 0 ? OK : USERS_FAULT;
  }

  /** The outcome of a direction that did not pass, or else that of the last. */
  private static Verification verifyEachWay(Rule rule, Workbench workbench) {
    return directions(rule, workbench)
        .map(workbench::verify)
        .reduce((first, second) -> first instanceof Verification.Passed ? second : first)
        .orElseThrow();
  }

  private static Stream<Rule> directions(Rule rule, Workbench workbench) {
    return workbench.rules().stream().filter(each -> each.name().equals(rule.name()));
  }

  private static boolean goesBothWays(Rule rule, Workbench workbench) {
    return directions(rule, workbench).count() > 1;
  }

  private static Fields fields(Rule rule, Workbench workbench) {
    Boxes boxes = rule.boxes();
    return new Fields()
        .with("name", rule.name())
        .with("family", rule.family())
        .with("purpose", rule.purpose())
        .with("both_ways", goesBothWays(rule, workbench))
        .with("from", boxes.from())
        .with("to", boxes.to())
        .with("if", boxes.conditions())
        .with("where", boxes.where());
  }

  private void printFamilies(List<Rule> rules, Workbench workbench) {
    Table table = new Table("ll");
    rules.stream()
        .collect(groupingBy(Rule::family, LinkedHashMap::new, toList()))
        .forEach((family, members) -> {
          table.row(family);
          for (Rule rule : members) {
            table.row(
                "  " + rule.name(),
                rule.purpose() + (goesBothWays(rule, workbench) ? " (both ways)" : ""));
          }
        });
    table.print(out());
  }

  private void printBoxes(Rule rule, Workbench workbench) {
    Boxes boxes = rule.boxes();
    out()
        .printf(
            "rule %s \"%s\"%s%n",
            rule.name(), rule.purpose(), goesBothWays(rule, workbench) ? " both ways" : "");
    out().println("  from " + boxes.from());
    out().println("  to   " + boxes.to());
    if (!boxes.conditions().isEmpty()) {
      out().println("  if   " + String.join(", ", boxes.conditions()));
    }
    if (!boxes.where().isEmpty()) {
      out().println("  where");
      boxes.where().forEach(definition -> out().println("    " + definition));
    }
  }
}
