package fan.ui;

/** A program of any number of equations, with shared values and much to rewrite. */
final class LongProgram {
  private static final String BLOCK =
      """
        scaled# = map (\\v -> v * # + 1) IN;
        sums# = scanL (+) scaled#;
        peak# = reduce max sums#;
        moved# = map (\\v -> v - peak#) scaled#;
        next# = map (\\v -> v mod 97) moved#;
      """;

  private LongProgram() {}

  static String of(int equations) {
    StringBuilder text = new StringBuilder("pipeline (in x : Array n Int, out r : Int)\n");
    String input = "x";
    for (int block = 1; block <= equations / 5; block++) {
      text.append(BLOCK.replace("#", Integer.toString(block)).replace("IN", input));
      input = "next" + block;
    }
    return text.append("  r = reduce (+) ").append(input).append(";\n").toString();
  }
}
