package fan.cost.record;

import java.util.List;

/**
 * A stretch of a recorded run, with its nodes in their order: a subproblem, or an equation.
 *
 * @param wordsIn of a subproblem; {@code wordsOut} are those of its result
 * @param estimate what {@code using largestFirst} made of it, or 0
 */
public record Branch(
    double start, double end, float wordsIn, float wordsOut, float estimate, List<Node> nodes) {

  public double operations() {
    return end - start;
  }

  Branch with(List<Node> changed) {
    return new Branch(start, end, wordsIn, wordsOut, estimate, changed);
  }
}
