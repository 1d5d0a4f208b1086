package fan.studies;

import fan.language.source.Source;
import java.util.List;

/** Makes a program of any length, in which most equations match some rule. */
public final class LongProgram {
  /** Each takes the array and the number before it, and gives the next two. */
  private static final List<String> STAGES =
      List.of(
          """
            a# = map (\\v -> v + #) x@;
            x# = map (\\v -> v mod 101) a#;
            s# = scanL (+) x#;
            m# = reduce max s#;
            r# = r@ + m#;
          """,
          """
            a# = map (*) (pair (x@, x));
            lo# = reduce min a#;
            hi# = reduce max a#;
            x# = map (\\v -> (v - lo#) mod 101) a#;
            r# = r@ + hi#;
          """,
          """
            a# = filter (> #) x@;
            b# = map (* 2) a#;
            t# = fold (+) 0 b#;
            x# = reverse (map (\\v -> (v + t#) mod 101) (reverse x@));
            r# = max r@ t#;
          """);

  private static final int STAGE_LENGTH = 5;

  private LongProgram() {}

  /** It has three equations more than this, which open and close it. */
  public static Source of(int equations) {
    int stages = equations / STAGE_LENGTH;
    StringBuilder text =
        new StringBuilder("long (in x : Array n Int, out r : Int)\n  x0 = x;\n  r0 = 0;\n");
    for (int stage = 1; stage <= stages; stage++) {
      text.append(
          STAGES
              .get(stage % STAGES.size())
              .replace("#", "" + stage)
              .replace("@", "" + (stage - 1)));
    }
    text.append("  r = r%d + reduce (+) x%d;\n".formatted(stages, stages));
    return new Source(equations + " equations", text.toString());
  }
}
