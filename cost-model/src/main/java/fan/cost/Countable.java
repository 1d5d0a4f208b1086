package fan.cost;

import fan.cost.formula.Quantity;
import fan.cost.formula.Symbol;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that a run can fill in from what it counts at one place. */
sealed interface Countable {
  /** Trips, a length or a yield; for a loop in lanes, also how uneven its trips are. */
  record Mean(Symbol name, @Nullable Symbol uneven) implements Countable {}

  /**
   * The calls of a recursion that has no bound.
   *
   * @param part the mean length of their array, as a share of the first call's
   * @param inner whether another function, which it calls back, pays for coming to it again
   */
  record Recursion(Symbol name, @Nullable Symbol part, boolean inner) implements Countable {}

  /** The argument of a recursion that makes so many {@code calls}, in terms of it. */
  record Argument(Symbol name, Quantity calls) implements Countable {}

  default List<Symbol> names() {
    Stream<@Nullable Symbol> all =
        switch (this) {
          case Mean mean -> Stream.of(mean.name, mean.uneven);
          case Recursion recursion -> Stream.of(recursion.name, recursion.part);
          case Argument argument -> Stream.of(argument.name);
        };
    return all.filter(Objects::nonNull).toList();
  }
}
