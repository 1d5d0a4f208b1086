package fan.language.tree;

import java.util.Arrays;
import java.util.Optional;

/**
 * The table of skeletons. Arguments are as they are written, so {@code pair (x, y)} and the range
 * of {@code slice} are one tuple each. A function argument takes exactly what the skeleton gives
 * it: one element for {@code map}, an index and then an element for {@code map#}, two operands in
 * turn for an operator. The projections are {@link Expr.Project}.
 */
public enum Skeleton {
  MAP("map", 2, Role.COMPUTING),
  MAP_INDEXED("map#", 2, Role.COMPUTING),
  REDUCE("reduce", 2, Role.COMPUTING),
  FOLD("fold", 3, Role.COMPUTING),
  SCAN_LEFT("scanL", 2, Role.COMPUTING),
  SCAN_RIGHT("scanR", 2, Role.COMPUTING),
  SCAN_FROM("scanFrom", 3, Role.COMPUTING),
  FILTER("filter", 2, Role.COMPUTING),
  EXPAND("expand", 2, Role.COMPUTING),
  SCATTER("scatter", 2, Role.COMPUTING),
  HISTOGRAM("histogram", 4, Role.COMPUTING),
  SORT("sort", 1, Role.COMPUTING),
  LOOP_WHILE("loopwhile", 3, Role.LOOPING),
  LOOP_REPEAT("looprepeat", 3, Role.LOOPING),
  LOOP_FOR("loopfor", 3, Role.LOOPING),
  LOOP_FOR_INDEXED("loopfor#", 3, Role.LOOPING),
  PAIR("pair", 1, Role.ARRANGING),
  APPEND("++", 2, Role.ARRANGING),
  COPY("copy", 2, Role.ARRANGING),
  IOTA("iota", 1, Role.ARRANGING),
  SPLIT("split", 2, Role.ARRANGING),
  JOIN("join", 1, Role.ARRANGING),
  PART("part", 2, Role.ARRANGING),
  PART_CLAMP("partClamp", 2, Role.ARRANGING),
  PART_FILL("partFill", 3, Role.ARRANGING),
  REARRANGE("rearrange", 2, Role.ARRANGING),
  TRANSPOSE("transpose", 1, Role.ARRANGING),
  ROWS("rows", 1, Role.ARRANGING),
  GRID("grid", 1, Role.ARRANGING),
  REVERSE("reverse", 1, Role.ARRANGING),
  SLICE("slice", 2, Role.ARRANGING),
  LENGTH("length", 1, Role.ARRANGING),
  DELAY("delay", 1, Role.ARRANGING);

  /** The paper's three classes of skeleton. */
  public enum Role {
    COMPUTING,
    LOOPING,
    ARRANGING
  }

  private final String spelling;
  private final int arity;
  private final Role role;

  Skeleton(String spelling, int arity, Role role) {
    this.spelling = spelling;
    this.arity = arity;
    this.role = role;
  }

  public static Optional<Skeleton> spelt(String spelling) {
    return Arrays.stream(values()).filter(each -> each.spelling.equals(spelling)).findFirst();
  }

  public String spelling() {
    return spelling;
  }

  public int arity() {
    return arity;
  }

  public Role role() {
    return role;
  }

  /** Whether its first argument is an operator, which must be associative for a parallel run. */
  public boolean combines() {
    return switch (this) {
      case REDUCE, FOLD, SCAN_LEFT, SCAN_RIGHT, SCAN_FROM, HISTOGRAM -> true;
      default -> false;
    };
  }
}
