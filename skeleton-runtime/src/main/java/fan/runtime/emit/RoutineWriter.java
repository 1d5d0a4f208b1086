package fan.runtime.emit;

import static fan.runtime.emit.JavaExpressions.type;
import static java.util.stream.Collectors.joining;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Recycler;
import fan.plan.kernel.Stmt;
import fan.plan.kernel.Stmts;
import fan.plan.kernel.Var;
import fan.runtime.emit.Emitter.Signature;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Prints one routine as a class: a task, whose work is in a static method if it can be. */
final class RoutineWriter {

  private static final int ROUNDS_BETWEEN_POLLS = 16_384;

  /**
   * Past this the JIT inlines only what the JDK forces it to, which storing a mask is not among.
   */
  private static final int MOST_VECTORS_BESIDE_A_CALL = 64;

  private final Emitter emitter;
  private final Signature own;
  private final StringBuilder text = new StringBuilder();
  private final Map<Var, String> names = new HashMap<>();
  private int indent;
  private int temporaries;

  RoutineWriter(Emitter emitter, Signature own) {
    this.emitter = emitter;
    this.own = own;
  }

  String write() {
    List<Var> parameters = own.body().parameters();
    List<Var> captures = own.captures();
    emitter.useRegisters(parameters.size());
    line("");
    String access = own.name().equals(JavaSource.MAIN_CLASS) ? "public " : "";
    open(access + "final class " + own.name() + " extends Task {");
    List<String> values = new ArrayList<>();
    for (Var parameter : parameters) {
      values.add(JavaExpressions.fromRegister(parameter.kind(), values.size()));
    }
    for (int i = 0; i < captures.size(); i++) {
      line(type(captures.get(i).kind()) + " c" + i + ";");
      values.add("c" + i);
    }
    List<Var> all = Stmts.join(parameters, captures);
    open("public void call(Worker w) {");
    if (own.isWide()) {
      IntStream.range(0, all.size())
          .forEach(i -> line(declared(all.get(i)) + " = " + values.get(i) + ";"));
    } else {
      line("run(" + String.join(", ", Stmts.join(List.of("w"), values)) + ");");
      close();
      open(
          "static void run(Worker w"
              + all.stream().map(v -> ", " + declared(v)).collect(joining())
              + ") {");
    }
    boolean recurs = Stmts.count(own.body(), this::callsItself) > 0;
    if (recurs) {
      open("while (true) {");
    }
    returning(own.body());
    while (indent > 0) {
      close();
    }
    return text.toString();
  }

  private boolean callsItself(Stmt statement) {
    return statement instanceof Stmt.Call call
        && call.routine().isProcedure()
        && emitter.signatureOf(call.routine()).name().equals(own.name());
  }

  /** Writes a body whose results are the routine's. */
  private void returning(Body body) {
    List<Stmt> statements = body.statements();
    Stmt last = statements.isEmpty() ? null : statements.getLast();
    boolean tail =
        (last instanceof Stmt.If || last instanceof Stmt.Call || last instanceof Stmt.Invoke)
            && last.results().equals(body.results());
    statements.subList(0, statements.size() - (tail ? 1 : 0)).forEach(this::write);
    if (!tail) {
      toRegisters(body.results());
    } else if (last instanceof Stmt.If choice) {
      open("if (" + name(choice.condition()) + ") {");
      returning(choice.whenTrue());
      reopen("} else {");
      returning(choice.whenFalse());
      close();
      return;
    } else if (last instanceof Stmt.Call call && callsItself(call)) {
      assign(own.body().parameters(), call.operands());
      line("continue;");
      return;
    } else if (last instanceof Stmt.Call call && !call.routine().isProcedure()) {
      begin(call);
    } else if (last instanceof Stmt.Call call) {
      toRegisters(call.operands());
      line("w.tailCall = " + instance(emitter.signatureOf(call.routine())) + ";");
    } else if (last instanceof Stmt.Invoke invoke) {
      toRegisters(Stmts.drop(1, invoke.operands()));
      line("w.tailCall = (Task) " + name(invoke.operands().getFirst()) + ";");
    }
    line("return;");
  }

  private void write(Stmt statement) {
    List<Var> results = statement.results();
    switch (statement) {
      case Stmt.Do s -> operation(s);
      case Stmt.Check s -> {
        String details =
            emitter.locates
                ? emitter.numberOf(s.site(), s.operands().size() - 1)
                    + ", null"
                    + following(Stmts.drop(1, s.operands()))
                : "";
        line("if (!" + name(s.operands().getFirst()) + ") throw new Failure(" + details + ");");
      }
      case Stmt.If s -> {
        results.forEach(result -> line(declared(result) + ";"));
        open("if (" + name(s.condition()) + ") {");
        yielding(s.whenTrue(), results, s.whenTrue().results());
        if (!results.isEmpty() || !s.whenFalse().statements().isEmpty()) {
          reopen("} else {");
          yielding(s.whenFalse(), results, s.whenFalse().results());
        }
        close();
      }
      case Stmt.Attempt s -> {
        results.forEach(result -> line(declared(result) + ";"));
        open("try {");
        yielding(s.body(), results, s.body().results());
        reopen("} catch (ArithmeticException doubt) {");
        assign(results, s.operands());
        close();
      }
      case Stmt.For s -> {
        List<Var> state = Stmts.drop(1, s.body().parameters());
        begin(state, s.start(), results);
        String counter = name(s.body().parameters().getFirst());
        open(
            "for (int %1$s = %2$s; %1$s < %3$s; %1$s += %4$s) {"
                .formatted(counter, name(s.from()), name(s.to()), name(s.step())));
        makeExact(state, s.body().statements(), s.body().results());
        yielding(s.body(), state, s.body().results());
        close();
      }
      case Stmt.Repeat s -> repeat(s);
      case Stmt.Call s -> {
        waiting(
            s.routine().isProcedure(),
            () -> {
              begin(s);
              line("w.finishCall();");
            });
        fromRegisters(results);
      }
      case Stmt.Close s ->
          line(declared(s.closure()) + " = " + instance(emitter.signatureOf(s.routine())) + ";");
      case Stmt.Invoke s -> {
        toRegisters(Stmts.drop(1, s.operands()));
        waiting(true, () -> line("w.call((Task) " + name(s.operands().getFirst()) + ");"));
        fromRegisters(results);
      }
    }
  }

  /**
   * A call makes the JIT spill every vector, so an innermost loop on vectors polls from outside.
   */
  private void repeat(Stmt.Repeat loop) {
    Body body = loop.body();
    Round round = Round.of(body);
    begin(body.parameters(), loop.operands(), loop.results());
    boolean tight =
        loop.results().stream().anyMatch(each -> each.kind().isVector())
            && Stmts.count(body, Stmts::isLoop) == 0;
    String label = "t" + temporaries++;
    open(label + ": while (true) {");
    if (tight) {
      open("for (int %1$s = 0; %1$s < %2$d; %1$s++) {".formatted(label, ROUNDS_BETWEEN_POLLS));
    }
    makeExact(body.parameters(), Stmts.join(round.beforeTest(), round.afterTest()), round.next());
    round.beforeTest().stream()
        .filter(statement -> !(tight && statement instanceof Stmt.Do step && step.op() == Op.POLL))
        .forEach(this::write);
    line("if (!" + name(body.results().getFirst()) + ") break " + label + ";");
    round.afterTest().forEach(this::write);
    assign(body.parameters(), round.next());
    if (tight) {
      close();
      line("w.poll();");
    }
    close();
  }

  /**
   * At a loop's head the JIT forgets which class a vector has. But one that may go round unchanged
   * is left alone, as a cast in such a cycle puts it on the heap.
   */
  private void makeExact(List<Var> state, List<Stmt> round, List<Atom> next) {
    for (int i = 0; i < state.size(); i++) {
      Var each = state.get(i);
      List<Atom> made = List.of(next.get(i));
      String cast = JavaExpressions.exact(each.kind(), name(each));
      if (each.kind().isVector()
          && round.stream().anyMatch(s -> s instanceof Stmt.Do && s.results().equals(made))) {
        line(name(each) + " = " + cast + ";");
      }
    }
  }

  private int vectorOperations() {
    return Stmts.count(
        own.body(),
        s -> s instanceof Stmt.Do && s.results().stream().anyMatch(v -> v.kind().isVector()));
  }

  private void waiting(boolean counted, Runnable call) {
    if (counted) {
      line("w.waitingCalls++;");
    }
    call.run();
    if (counted) {
      line("w.waitingCalls--;");
    }
  }

  private void operation(Stmt.Do step) {
    List<Kind> kinds = Builder.kinds(step.operands());
    Kind kind =
        Stmts.join(List.of(Kind.HANDLE), Stmts.join(kinds, Builder.kinds(step.results())))
            .getLast();
    boolean crowded =
        step.op() == Op.STORE && kind.isMask() && vectorOperations() > MOST_VECTORS_BESIDE_A_CALL;
    String code =
        crowded ? JavaExpressions.maskStoredByBits(kind) : JavaExpressions.template(step, kind);

    // From the last, so that $1 is not found in $10.
    for (int i = kinds.size() - 1; i >= 0; i--) {
      code = code.replace("$" + (i + 1), name(step.operands().get(i)));
    }
    if (step.results().isEmpty()) {
      line(
          (step.site() == null ? code : code.replace("$0", "" + emitter.numberOf(step.site())))
              + ";");
      return;
    }
    Var result = step.results().getFirst();
    if (step.op() == Op.BROADCAST && step.operands().getFirst() instanceof Constant) {
      // A variable would be live all through the method, which makes the JIT many times slower.
      names.put(result, code);
    } else if (Recycler.reuses(step)) {
      String count = name(step.operands().getFirst());
      line(
          declared(result)
              + " = ("
              + type(kind)
              + ") w.reuse("
              + type(kind)
              + ".class, "
              + count
              + ");");
      line("if (" + name(result) + " == null) " + name(result) + " = " + code + ";");
    } else if (step.site() != null && emitter.locates) {
      line(declared(result) + ";");
      line("try { " + name(result) + " = " + code + "; }");
      line(
          "catch (ArithmeticException e) { throw new Failure("
              + emitter.numberOf(step.site())
              + ", e); }");
    } else {
      line(declared(result) + " = " + code + ";");
    }
  }

  /** Declares a loop's state, whose variables are also its results. */
  private void begin(List<Var> state, List<Atom> start, List<Var> results) {
    for (int i = 0; i < state.size(); i++) {
      line(declared(state.get(i)) + " = " + name(start.get(i)) + ";");
      names.put(results.get(i), name(state.get(i)));
    }
  }

  /** Makes a call, which may leave a tail call to finish. */
  private void begin(Stmt.Call call) {
    Signature callee = emitter.signatureOf(call.routine());
    if (callee.isWide()) {
      toRegisters(call.operands());
      line(instance(callee) + ".call(w);");
    } else {
      line(
          callee.name()
              + ".run(w"
              + following(Stmts.join(call.operands(), callee.captures()))
              + ");");
    }
  }

  private String instance(Signature routine) {
    String task = "t" + temporaries++;
    line(routine.name() + " " + task + " = new " + routine.name() + "();");
    for (int i = 0; i < routine.captures().size(); i++) {
      line(task + ".c" + i + " = " + name(routine.captures().get(i)) + ";");
    }
    return task;
  }

  private void yielding(Body body, List<Var> targets, List<Atom> values) {
    body.statements().forEach(this::write);
    assign(targets, values);
  }

  /** All at once: a value that is also a target is set aside first. */
  private void assign(List<Var> targets, List<Atom> values) {
    List<String> sources = new ArrayList<>();
    for (Atom value : values) {
      int place = targets.indexOf(value);
      String source = name(value);
      if (place >= 0 && place < sources.size()) {
        source = "t" + temporaries++;
        line(type(value.kind()) + " " + source + " = " + name(value) + ";");
      }
      sources.add(source);
    }
    for (int i = 0; i < targets.size(); i++) {
      if (!targets.get(i).equals(values.get(i))) {
        line(name(targets.get(i)) + " = " + sources.get(i) + ";");
      }
    }
  }

  private void toRegisters(List<Atom> values) {
    emitter.useRegisters(values.size());
    for (int i = 0; i < values.size(); i++) {
      line(JavaExpressions.toRegister(values.get(i).kind(), i, name(values.get(i))) + ";");
    }
  }

  private void fromRegisters(List<Var> results) {
    emitter.useRegisters(results.size());
    for (int i = 0; i < results.size(); i++) {
      Var result = results.get(i);
      line(declared(result) + " = " + JavaExpressions.fromRegister(result.kind(), i) + ";");
    }
  }

  private String following(List<Atom> arguments) {
    return arguments.stream().map(each -> ", " + name(each)).collect(joining());
  }

  private String declared(Var variable) {
    return type(variable.kind()) + " " + name(variable);
  }

  private String name(Atom atom) {
    return switch (atom) {
      case Constant constant -> JavaExpressions.literal(constant);
      case Var variable -> names.computeIfAbsent(variable, _ -> "v" + names.size());
    };
  }

  private void line(String code) {
    text.repeat("  ", indent).append(code).append('\n');
  }

  private void open(String code) {
    line(code);
    indent++;
  }

  private void reopen(String code) {
    indent--;
    open(code);
  }

  private void close() {
    indent--;
    line("}");
  }
}
