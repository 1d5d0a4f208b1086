package fan.rewrite.rule;

import fan.language.laws.Laws;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import java.util.Map;

/**
 * A term that a rule's pattern matches.
 *
 * @param layout also the scope of every term in the program
 * @param operands what each of the pattern's variables stands for, in the pattern's order
 */
public record Site(Layout layout, Expr node, Map<String, Expr> operands, Laws laws) {

  public Program program() {
    return layout.program();
  }

  public Place place() {
    return layout.placeOf(node);
  }

  public Expr operand(String name) {
    Expr operand = operands.get(name);
    if (operand == null) {
      throw new IllegalArgumentException("the pattern has no variable " + name);
    }
    return operand;
  }
}
