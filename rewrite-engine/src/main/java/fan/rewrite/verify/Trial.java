package fan.rewrite.verify;

import fan.language.data.Data;
import fan.language.data.Fault;
import fan.language.interpret.Interpreter;
import fan.language.interpret.Value;
import fan.language.interpret.Values;
import fan.language.laws.Samples;
import fan.language.source.FanException;
import fan.language.tree.Binder;
import fan.language.tree.Header;
import fan.language.tree.Program;
import fan.language.tree.Type;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** An instance beside its rewritten form, to be compared on the interpreter. */
record Trial(Instance instance, Program rewritten) {
  private static final long FUEL = 20_000;
  private static final long FUEL_AFTER_REWRITING = 50 * FUEL;
  private static final double ROUNDING = 1e-9;

  /** What the original gives, if it gives anything. */
  Optional<Value> answer(List<Value> inputs) {
    try {
      return Optional.of(run(instance.program(), inputs, FUEL));
    } catch (FanException | Interpreter.OutOfFuel e) {
      return Optional.empty();
    }
  }

  /**
   * What the rewritten program does wrong. An overflow, or a Real that is not finite, is not wrong:
   * the run is then repeated as the program was written.
   */
  Optional<String> fault(List<Value> inputs, Value answer) {
    try {
      Value result = run(rewritten, inputs, FUEL_AFTER_REWRITING);
      return Values.agree(answer, result, resultType(), ROUNDING)
              || !Values.isFinite(result, resultType())
          ? Optional.empty()
          : Optional.of("gives " + Values.format(result, resultType()));
    } catch (Interpreter.OutOfFuel e) {
      return Optional.of("does not end");
    } catch (FanException e) {
      String message = e.diagnostics().getFirst().message();
      String overflow =
          Fault.OVERFLOW.at(rewritten.root().span()).diagnostics().getFirst().message();
      return message.equals(overflow) ? Optional.empty() : Optional.of("fails: " + message);
    }
  }

  /** Shrinks inputs that show a fault, and tells of it. */
  String counterexample(List<Value> inputs) {
    List<Type> types = instance.ports().stream().map(Header.Port::type).toList();
    List<Value> small =
        Samples.shrink(
            inputs, types, each -> answer(each).flatMap(answer -> fault(each, answer)).isPresent());
    List<String> given = new ArrayList<>(instance.functions());
    for (int i = 0; i < small.size(); i++) {
      Binder input = instance.ports().get(i).binder();
      if (Terms.reads(instance.program().body(), input::equals)) {
        given.add(input.name() + " = " + Values.format(small.get(i), types.get(i)));
      }
    }
    Value answer = answer(small).orElseThrow();
    return "%sthe original gives %s but the rewritten program %s"
        .formatted(
            given.isEmpty() ? "" : "with " + String.join(", ", given) + ", ",
            Values.format(answer, resultType()),
            fault(small, answer).orElseThrow());
  }

  private Type resultType() {
    return instance.program().header().outputs().getFirst().type();
  }

  private Value run(Program program, List<Value> inputs, long fuel) {
    List<Data> data =
        IntStream.range(0, inputs.size())
            .mapToObj(i -> Values.toData(inputs.get(i), instance.ports().get(i).type()))
            .toList();
    return Values.of(new Interpreter(fuel).outputsOf(program, data).getFirst());
  }
}
