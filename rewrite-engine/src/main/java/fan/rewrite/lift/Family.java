package fan.rewrite.lift;

import fan.language.tree.Expr;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Maps on an accumulator, each a list of entries, that stay in the family when composed. Composing
 * is associative, and that is all there is to lifting.
 *
 * <p>The first entries of a composition are the second map applied to the first entries of the
 * first map. So they can hold the accumulator itself, and no step has to apply a map.
 *
 * @param values how many entries hold the accumulator
 * @param slots the map that one element stands for
 * @param compose the map that does the first and then the second
 * @param grows whether the other entries are products, which soon overflow or underflow
 */
record Family(int values, List<Slot> slots, BinaryOperator<List<Entry>> compose, boolean grows) {

  /** An entry, and the value that can stand for it where it is missing, if one can. */
  record Slot(Entry entry, @Nullable Expr zero) {}
}
