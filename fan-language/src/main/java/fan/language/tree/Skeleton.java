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
  FARM("farm", 2, Role.COMPUTING),
  /** Its first argument is a tuple of functions, or a single one. */
  PIPE("pipe", 2, Role.COMPUTING),
  DIVCON("divcon", 5, Role.COMPUTING),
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
  DELAY("delay", 1, Role.ARRANGING),

  USING_SEQ("using seq", 1, Role.STRATEGY),
  USING_CHUNK("using chunk", 2, Role.STRATEGY),
  USING_THRESHOLD("using threshold", 2, Role.STRATEGY),
  USING_LARGEST_FIRST("using largestFirst", 2, Role.STRATEGY);

  /** The paper's three classes of skeleton, and the strategies. */
  public enum Role {
    COMPUTING,
    LOOPING,
    ARRANGING,
    /** {@code e using chunk k} is a call with {@code k} and then {@code e}, whose value it has. */
    STRATEGY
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

  /** Whether this spells a strategy, together with its {@code using}. */
  public static boolean isStrategy(String spelling) {
    return spelling.startsWith("using ") && spelt(spelling).isPresent();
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

  /** Whether an argument may be an array whose elements differ in shape, where there are any. */
  public boolean takesRagged(int argument) {
    return switch (this) {
      case APPEND, PAIR -> true;
      case MAP,
          MAP_INDEXED,
          FARM,
          PIPE,
          REDUCE,
          FOLD,
          SCAN_LEFT,
          SCAN_RIGHT,
          SCAN_FROM,
          FILTER,
          EXPAND ->
          argument == arity - 1;
      case JOIN, REVERSE, SLICE, LENGTH, DELAY -> argument == arity - 1;
      case LOOP_WHILE, LOOP_REPEAT, LOOP_FOR, LOOP_FOR_INDEXED -> argument == arity - 1;
      default -> false;
    };
  }

  /** Whether its first argument is an operator, which must be associative for a parallel run. */
  public boolean combines() {
    return switch (this) {
      case REDUCE, FOLD, SCAN_LEFT, SCAN_RIGHT, SCAN_FROM, HISTOGRAM -> true;
      default -> false;
    };
  }
}
