package fan.runtime.emit;

import fan.plan.kernel.Body;
import fan.plan.kernel.Kernel;
import fan.plan.kernel.Op;
import fan.plan.kernel.Outliner;
import fan.plan.kernel.Routine;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmt;
import fan.plan.kernel.Stmts;
import fan.plan.kernel.Var;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Prints a kernel as Java, with a class for each routine. */
public final class Emitter {
  private static final String IMPORTS =
      """
      import fan.language.interpret.Scalars;
      import fan.runtime.support.*;
      import jdk.incubator.vector.*;
      """;

  /** A Java method takes at most 255 words. */
  private static final int MOST_PARAMETERS = 100;

  private static final int REGISTERS_OF_A_BLOCK = 3;

  /** Whether failures say where they happened. */
  final boolean locates;

  private final Map<Routine, Signature> signatures = new HashMap<>();
  private final Deque<Signature> waiting = new ArrayDeque<>();
  private final List<Site> sites = new ArrayList<>();
  private final List<Integer> details = new ArrayList<>();
  private int registers = REGISTERS_OF_A_BLOCK;

  /** A routine's class. What it captures are its fields, and the last parameters of its method. */
  record Signature(String name, Body body, List<Var> captures) {
    /** Whether it has too many values for a static method, so that it is only ever a task. */
    boolean isWide() {
      return body.parameters().size() + captures.size() > MOST_PARAMETERS;
    }
  }

  private Emitter(boolean locates) {
    this.locates = locates;
  }

  public static JavaSource emit(Kernel kernel, boolean locates) {
    Emitter emitter = new Emitter(locates);
    emitter.waiting.add(
        new Signature(JavaSource.MAIN_CLASS, Outliner.outline(kernel.main().body()), List.of()));
    StringBuilder text = new StringBuilder(IMPORTS);
    while (!emitter.waiting.isEmpty()) {
      text.append(new RoutineWriter(emitter, emitter.waiting.remove()).write());
    }
    for (int number = 0; number < kernel.externs().size(); number++) {
      text.append(ExternWriter.write(number, kernel.externs().get(number)));
    }
    return new JavaSource(
        text.toString(), emitter.sites, emitter.details, emitter.registers, kernel.externs());
  }

  Signature signatureOf(Routine routine) {
    return signatures.computeIfAbsent(
        routine,
        _ -> {
          Body body = routine.isProcedure() ? Outliner.outline(routine.body()) : routine.body();
          waiting.add(new Signature(stemOf(body) + signatures.size(), body, Stmts.free(body)));
          return waiting.getLast();
        });
  }

  /** The launcher's options name the classes with vector code, to have threads wait for the JIT. */
  private static String stemOf(Body body) {
    boolean lanes =
        body.statements().stream()
            .anyMatch(s -> s instanceof Stmt.Do step && step.op() == Op.LANE_COUNT);
    return lanes ? "InLanes" : "Routine";
  }

  int numberOf(Site site) {
    return numberOf(site, -1);
  }

  int numberOf(Site site, int detailCount) {
    details.add(detailCount);
    sites.add(site);
    return sites.size() - 1;
  }

  void useRegisters(int count) {
    registers = Math.max(registers, count);
  }
}
