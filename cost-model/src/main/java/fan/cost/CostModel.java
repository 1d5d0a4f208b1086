package fan.cost;

import static java.util.stream.Collectors.joining;

import fan.cost.formula.Numbers;
import fan.cost.formula.Quantity;
import fan.cost.formula.Symbol;
import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import fan.language.laws.Laws;
import fan.language.source.Diagnostic;
import fan.language.source.FanException;
import fan.language.source.Spelling;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Program;
import fan.plan.Pass;
import fan.plan.Plan;
import fan.plan.Planner;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Predicts what programs cost on one machine at one set of sizes, from their plans and without
 * running them. It is safe to share between threads, and its answers repeat.
 */
public record CostModel(Machine machine, Sizes sizes, Laws laws) {

  /** The total alone, for a search to compare. */
  public double predict(Program program) {
    return Tally.sumOf(tallyOf(program, new Unknowns(machine, sizes, program)).entries()).value();
  }

  public Estimate estimate(Program program) {
    Unknowns unknowns = new Unknowns(machine, sizes, program);
    Tally tally = tallyOf(program, unknowns);
    List<Tally.Entry> entries = tally.entries();
    Quantity total = Tally.sumOf(entries);
    Set<Symbol> used = total.symbols().keySet();
    return new Estimate(
        machine,
        total,
        equationsOf(program, entries),
        unknowns.values().stream().filter(value -> used.contains(value.symbol())).toList(),
        tally.cutoffs());
  }

  /** With every name that the program's cost asks for. */
  Unknowns unknownsOf(Program program) {
    Unknowns unknowns = new Unknowns(machine, sizes, program);
    tallyOf(program, unknowns).entries();
    return unknowns;
  }

  public Gain gain(Program before, Program after) {
    return new Gain(estimate(before).total(), estimate(after).total());
  }

  /**
   * Checks the names and values that the user gave against the program that they are meant for.
   *
   * @throws FanException if one is neither the machine's nor the program's, or makes no sense
   */
  public void checkNames(Program program) {
    Unknowns unknowns = unknownsOf(program);
    Set<String> ofProgram = unknowns.names();
    Set<String> ofEither = new TreeSet<>(ofProgram);
    machine.parameters().keySet().forEach(parameter -> ofEither.add(parameter.spelling()));
    List<String> faults = new ArrayList<>();
    for (String name : machine.settings().keySet()) {
      if (Machines.PAPER.model().parameter(name).isPresent() && !ofProgram.contains(name)) {
        faults.add(
            "the machine `%s` sends no messages, so it has no `%s`; add `--machine paper`"
                .formatted(machine.name(), name));
      } else if (!ofProgram.contains(name)) {
        faults.add(
            "neither the machine `%s` nor `%s` has a `%s` to set%s"
                .formatted(machine.name(), program.name(), name, help(name, ofEither)));
      }
    }
    sizes
        .values()
        .forEach((name, value) -> {
          if (!ofProgram.contains(name)) {
            faults.add(
                "`%s` has no size `%s`%s".formatted(program.name(), name, help(name, ofProgram)));
          } else if (value < 0 && unknowns.isSize(name)) {
            faults.add("the size `" + name + "` must be 0 or more, not " + Numbers.format(value));
          }
        });
    for (Estimate.Value each : unknowns.values()) {
      if (each.symbol().kind() == Symbol.Kind.YIELD && each.value() > 1) {
        faults.add("`" + each.symbol() + "` is the share that a filter keeps, from 0 to 1");
      }
    }
    unknowns
        .shares()
        .asked()
        .forEach((name, share) -> {
          if (share.kind() != Shares.Kind.REACHED
              && machine.settings().getOrDefault(name, 0.0) > 1) {
            faults.add("`" + name + "` is a share of a condition's tests, from 0 to 1");
          }
        });
    if (!faults.isEmpty()) {
      throw new FanException(faults.stream().map(fault -> Diagnostic.error(null, fault)).toList());
    }
  }

  private static String help(String name, Set<String> known) {
    String hint = Spelling.hint(name, known);
    return hint.isEmpty() && !known.isEmpty()
        ? "; the names are " + String.join(", ", known)
        : hint;
  }

  private Tally tallyOf(Program program, Unknowns unknowns) {
    Plan plan = Planner.plan(program, laws);
    Extents extents = new Extents(unknowns);
    Pricing pricing =
        switch (machine.model()) {
          case MESSAGE_PASSING -> new MessagePassing(machine, extents);
          case FORK_JOIN -> new ForkJoin(machine, plan, extents, unknowns);
        };
    return new Tally(plan, unknowns, extents, pricing, machine);
  }

  /** What belongs to no equation, such as storing the outputs, goes to the last one. */
  private static List<Estimate.Equation> equationsOf(Program program, List<Tally.Entry> entries) {
    List<Binding> bindings =
        program.body().bindings().stream().filter(each -> !each.isLazy()).toList();
    List<Binding> listed = bindings.isEmpty() ? List.of(program.entry()) : bindings;
    IdentityHashMap<Binding, List<Estimate.Charge>> charges = new IdentityHashMap<>();
    listed.forEach(binding -> charges.put(binding, new ArrayList<>()));
    for (Tally.Entry entry : entries) {
      if (!entry.cost().isZero() || !entry.bound().isEmpty()) {
        boolean inOrder = entry.step() instanceof Pass pass && !pass.isParallel();
        Binding owner = entry.step().origin().equation();
        charges
            .computeIfAbsent(charges.containsKey(owner) ? owner : listed.getLast(), _ -> List.of())
            .add(
                new Estimate.Charge(
                    entry.step().origin().expr(), entry.cost(), inOrder, entry.bound()));
      }
    }
    return listed.stream()
        .map(each -> equation(each, charges.getOrDefault(each, List.of())))
        .toList();
  }

  private static Estimate.Equation equation(Binding binding, List<Estimate.Charge> charges) {
    String name = binding.pattern().binders().stream().map(Binder::name).collect(joining(", "));
    Quantity cost = Quantity.sum(charges.stream().map(Estimate.Charge::cost).toList());
    return new Estimate.Equation(binding, name.isEmpty() ? "_" : name, cost, List.copyOf(charges));
  }
}
