package fan.rewrite.rule;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import java.util.Map;

/**
 * What takes the place of one node of a program.
 *
 * <p>The engine puts each operand where the term uses its placeholder, computing it once; moves the
 * functions of a {@code let} around the term into {@code where} and its equations into the body,
 * under names that are free; simplifies; and removes what is no longer read.
 *
 * @param term a new term of the target's type. It may read any variable in scope at the target.
 * @param operands the term of the program, or the new one, that each placeholder stands for
 */
public record Replacement(Expr target, Expr term, Map<Binder, Expr> operands) {}
