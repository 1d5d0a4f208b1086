package fan.cli.command;

import fan.cli.option.DerivationOptions;
import fan.cli.report.Fields;
import fan.cli.report.Table;
import fan.cli.report.Words;
import fan.core.Target;
import fan.core.Workbench;
import fan.cost.Cutoff;
import fan.cost.Estimate;
import fan.cost.formula.Quantity;
import fan.cost.machine.Machine;
import fan.language.source.Span;
import fan.language.tree.Expr;
import fan.rewrite.Step;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code fan cost}. */
@Command(
    name = "cost",
    description = "Prints the cost of each equation and of the whole, as formulas and as numbers.",
    footer = "%nExample: fan cost dot.fan --machine paper --size n=8000 --set p=8")
public final class CostCommand extends ProgramCommand {
  @Parameters(paramLabel = "FILE", description = "A .fan file.")
  Path file;

  @Mixin DerivationOptions derivation;

  @Override
  int execute() {
    Job job = load(file);
    Target target = job.target();
    List<Step> steps = derivation.steps(job.workbench(), job.program(), () -> target);
    Estimate estimate = job.workbench().cost(Workbench.after(job.program(), steps), target);
    if (json) {
      with(new Fields(), estimate.total())
          .with("equations", estimate.equations().stream().map(CostCommand::fields).toList())
          .with("cutoffs", estimate.cutoffs().stream().map(CostCommand::fields).toList())
          .withBasis(estimate)
          .print(out());
    } else {
      printText(estimate);
    }
    return OK;
  }

  private static Fields with(Fields fields, Quantity cost) {
    return fields.with("formula", cost.formula().toString()).withNumber("predicted", cost.value());
  }

  private static Fields fields(Estimate.Equation equation) {
    return with(new Fields().with("name", equation.name()), equation.cost())
        .with("passes", passes(equation).stream().map(CostCommand::fields).toList());
  }

  private static Fields fields(Estimate.Charge charge) {
    return with(new Fields().with("skeleton", skeleton(charge)), charge.cost())
        .withPlace(charge.origin().span())
        .with("in_order", charge.inOrder())
        .with("bound", charge.bound());
  }

  private static Fields fields(Cutoff cutoff) {
    return new Fields()
        .withPlace(cutoff.origin().span())
        .with("size", cutoff.isInferred() ? (Object) (long) cutoff.size() : null)
        .withNumber("grain", cutoff.grain());
  }

  private static List<Estimate.Charge> passes(Estimate.Equation equation) {
    return equation.charges().stream().filter(Estimate.Charge::isPass).toList();
  }

  private static String skeleton(Estimate.Charge charge) {
    return charge.origin() instanceof Expr.Call call ? call.skeleton().spelling() : "expression";
  }

  private void printText(Estimate estimate) {
    Machine machine = estimate.machine();
    Table table = new Table("lrl");
    for (Estimate.Equation equation : estimate.equations()) {
      Quantity cost = equation.cost();
      table.row(equation.name(), machine.format(cost.value()), cost.formula().toString());
      for (Estimate.Charge charge : passes(equation)) {
        Span place = charge.origin().span();
        table.row(
            "",
            "",
            "  %s at %d:%d, %s; bound by %s"
                .formatted(
                    skeleton(charge),
                    place.line(),
                    place.column(),
                    machine.format(charge.cost().value()),
                    charge.bound()));
      }
    }
    Quantity total = estimate.total();
    table.row("total", machine.format(total.value()), total.formula().toString()).print(out());
    out().println();
    estimate.cutoffs().forEach(each -> out().println(each.describe(machine)));
    out().println(Words.basis(estimate));
  }
}
