package fan.plan.lower;

import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Constant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** An operator's neutral element, for whoever cuts a pass up before it is lowered. */
public final class Neutrals {
  private Neutrals() {}

  /** A literal for each of the operator's results, if its code shows them. */
  public static Optional<List<Value>> of(Block operator) {
    List<Atom> neutral = new OperatorFacts(operator).neutral;
    return Optional.ofNullable(neutral)
        .map(atoms ->
            IntStream.range(0, atoms.size())
                .mapToObj(each ->
                    Value.constant(
                        (Type.Scalar) operator.results().get(each).type(),
                        ((Constant) atoms.get(each)).bits()))
                .toList());
  }
}
