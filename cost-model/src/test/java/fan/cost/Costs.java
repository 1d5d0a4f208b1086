package fan.cost;

import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import fan.language.check.Checker;
import fan.language.laws.Laws;
import fan.language.laws.Prover;
import fan.language.tree.Program;

/** Short ways for tests to make and cost programs. */
final class Costs {
  static final Laws LAWS = new Prover();

  private Costs() {}

  /** A program over {@code x} and {@code y}, both of {@code n} Ints, with the output {@code r}. */
  static Program program(String output, String body) {
    return Checker.program("f (in x, y : Array n Int, out r : %s)\n  %s".formatted(output, body));
  }

  static CostModel model(Machine machine, double n) {
    return new CostModel(machine, Sizes.NONE.with("n", n), LAWS);
  }

  /** At the figures of the manual: {@code n = 8000, p = 8, ts = 100, tw = 2}. */
  static CostModel paper() {
    return model(Machines.PAPER, 8000);
  }
}
