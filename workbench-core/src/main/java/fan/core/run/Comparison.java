package fan.core.run;

import fan.core.data.Inputs;
import fan.core.data.JsonText;
import fan.language.data.Data;
import fan.language.interpret.Interpreter;
import fan.language.interpret.Values;
import fan.language.source.FanException;
import fan.language.tree.Header;
import fan.language.tree.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * A rewritten program that was tried against its original, on the reference interpreter.
 *
 * @param trials the user's inputs alone if all were given, or else small random ones
 * @param agreed the trials that both finished; in the others the original failed or took too long,
 *     or the rewritten program alone overflowed, which a run would repeat in the written order
 */
public record Comparison(int trials, int agreed) {
  private static final int RANDOM_TRIALS = 40;
  private static final int LARGEST_SIZE = 12;
  private static final long FUEL = 2_000_000;
  private static final double TOLERANCE = 1e-6;
  private static final int SHOWN_LENGTH = 200;

  /** Throws a {@link FanException} if the answers differ, or if no trial gave any to compare. */
  public static Comparison of(Program original, Program rewritten, Inputs given) {
    boolean complete = given.missing().isEmpty();
    int trials = complete ? 1 : RANDOM_TRIALS;
    int agreed = 0;
    SplittableRandom random = new SplittableRandom(0);
    for (int trial = 0; trial < trials; trial++) {
      Map<String, Long> sizes = new HashMap<>();
      given.sizeNames().forEach(name -> sizes.put(name, random.nextLong(LARGEST_SIZE + 1)));
      agreed += agree(original, rewritten, given, sizes, trial) ? 1 : 0;
    }
    if (agreed == 0) {
      throw new FanException(
          null,
          "there was nothing to compare, since no trial ran to its end in both programs; give inputs on which `%s` succeeds"
              .formatted(original.name()));
    }
    return new Comparison(trials, agreed);
  }

  private static boolean agree(
      Program original, Program rewritten, Inputs given, Map<String, Long> sizes, int seed) {
    long fuel = given.missing().isEmpty() ? Long.MAX_VALUE : FUEL;
    List<Data> inputs;
    List<Data> expected;
    try {
      inputs = given.completeRandomly(sizes, seed);
      expected = new Interpreter(fuel).outputsOf(original, inputs);
    } catch (FanException | Interpreter.OutOfFuel _) {
      return false;
    }
    List<Data> actual;
    try {
      actual = new Interpreter(fuel).outputsOf(rewritten, inputs);
    } catch (Interpreter.OutOfFuel _) {
      return false;
    } catch (FanException e) {
      String fault = e.diagnostics().getFirst().message();
      if (fault.contains("overflow")) {
        return false;
      }
      throw difference(original.header(), inputs, expected, "fails (" + fault + ")");
    }
    for (int each = 0; each < expected.size(); each++) {
      Data wanted = expected.get(each);
      if (!Values.agree(Values.of(wanted), Values.of(actual.get(each)), wanted.type(), TOLERANCE)) {
        String gives = "gives " + show(original.header().outputs(), actual);
        throw difference(original.header(), inputs, expected, gives);
      }
    }
    return true;
  }

  private static FanException difference(
      Header header, List<Data> inputs, List<Data> expected, String instead) {
    return new FanException(
        null,
        "the rewritten program differs: for %s it %s, where the original gives %s; look for a false `assume` or rule"
            .formatted(show(header.inputs(), inputs), instead, show(header.outputs(), expected)));
  }

  private static String show(List<Header.Port> ports, List<Data> values) {
    List<String> shown = new ArrayList<>();
    for (Header.Port port : ports) {
      String text = JsonText.of(values.get(shown.size()));
      shown.add(
          port.name()
              + " = "
              + (text.length() > SHOWN_LENGTH ? text.substring(0, SHOWN_LENGTH) + "..." : text));
    }
    return shown.isEmpty() ? "no inputs" : String.join(", ", shown);
  }
}
