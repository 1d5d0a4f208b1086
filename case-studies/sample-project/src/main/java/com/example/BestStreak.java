package com.example;

import fan.core.Entry;
import fan.core.Optimized;
import fan.core.Suggestion;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.run.Runner;
import fan.cost.machine.Machines;
import fan.language.data.Data;
import fan.language.print.Printer;
import fan.language.source.Source;
import fan.language.tree.Program;
import fan.rewrite.rule.Direction;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;

/** Finds the best streak in a million daily gains, with each part of the API in turn. */
public final class BestStreak {
  private static final String TEXT =
      """
      streak (in gains : Array n Int, out best : Int)
        ending = scanL extend (pair (gains, gains));
        best = reduce max (proj1 ending);
        where
          extend (a1, b1) (a2, b2) = (max (a1 + b2) a2, b1 + b2);
      """;

  private BestStreak() {}

  public static void main(String[] arguments) {
    long[] gains = new Random(7).longs(1_000_000, -100, 101).toArray();
    Workbench workbench = Workbench.open();
    Program program = workbench.load(new Source("streak.fan", TEXT), Entry.DEFAULT);
    Target target = new Target(Machines.named("laptop"), Map.of("n", (long) gains.length));

    for (Suggestion each : workbench.suggest(program, target)) {
      System.out.printf(
          "%s: %.2g s to %.2g s%n", each.match().rule().title(), each.before(), each.after());
    }
    Program byHand = workbench.apply(program, "SAR-ARA", Direction.FORWARDS, null).program();
    System.out.println("After SAR-ARA: " + workbench.cost(byHand, target).total().value() + " s");

    Optimized found = workbench.optimize(program, target);
    System.out.print(Printer.print(found.program()));

    Runner runner = workbench.runner(program, found.program(), Runner.Engine.JVM);
    try (ForkJoinPool pool = new ForkJoinPool(2)) {
      List<Data> outputs = runner.run(List.of(Data.of(gains)), pool);
      System.out.println("The best streak gains " + outputs.getFirst().longs()[0]);
    }
  }
}
