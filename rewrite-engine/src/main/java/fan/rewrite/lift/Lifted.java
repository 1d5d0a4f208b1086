package fan.rewrite.lift;

import fan.language.tree.Expr;
import java.util.function.UnaryOperator;

/**
 * An associative operator that does another's work. Its operands are accumulators, or else tuples
 * that have the accumulator first.
 *
 * @param element the operand for an element, in the variables of the old operator's second
 *     parameter
 * @param start the operand for a first accumulator
 * @param firstIsLikeTheRest whether {@code element} can serve a first element as {@code start} does
 */
record Lifted(
    Expr.Lambda operator, Expr element, UnaryOperator<Expr> start, boolean firstIsLikeTheRest) {}
