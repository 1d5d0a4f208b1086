package fan.core.measure;

import fan.core.data.Inputs;
import fan.language.source.FanException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the sizes and the thread counts that a user lists for a sweep. */
public final class Ranges {
  public static final int MOST_THREADS = 4096;

  private Ranges() {}

  /** Each combination of texts such as {@code n=1e4,1e6} or {@code n=100,m=10,20}. */
  public static List<Map<String, Long>> sizes(List<String> texts) {
    Map<String, List<Long>> choices = new LinkedHashMap<>();
    for (String text : texts) {
      for (String assignment : text.split(",(?=[^,]*=)", -1)) {
        String[] sides = assignment.split("=", 2);
        if (sides.length < 2 || sides[0].isBlank()) {
          throw new FanException(null, "a size needs NAME=NUMBER, as in n=1e6, not `" + text + "`");
        }
        choices.put(
            sides[0].strip(),
            numbers(
                sides[1],
                0,
                Long.MAX_VALUE,
                "a size is a whole number, 0 or more, such as 8000 or 1e6"));
      }
    }
    List<Map<String, Long>> combinations = List.of(Map.of());
    for (var choice : choices.entrySet()) {
      List<Map<String, Long>> longer = new ArrayList<>();
      for (Map<String, Long> combination : combinations) {
        for (long value : choice.getValue()) {
          longer.add(new LinkedHashMap<>(combination));
          longer.getLast().put(choice.getKey(), value);
        }
      }
      combinations = longer;
    }
    return combinations;
  }

  /** The same with the sizes that the inputs give, which a sweep cannot vary. */
  public static List<Map<String, Long>> with(Inputs given, List<Map<String, Long>> combinations) {
    List<Map<String, Long>> all = combinations.stream().map(given::sizes).toList();
    for (String name : combinations.getFirst().keySet()) {
      if (varies(name, combinations) && !varies(name, all)) {
        throw new FanException(
            null,
            "`%s` cannot take several values, as the given inputs make it %d; leave those inputs out, and they will be random"
                .formatted(name, all.getFirst().get(name)));
      }
    }
    return all;
  }

  static boolean varies(String size, List<Map<String, Long>> combinations) {
    return combinations.stream().map(each -> each.get(size)).distinct().count() > 1;
  }

  /** From a text such as {@code 1,2,4}. */
  public static List<Integer> threads(String text) {
    String rule = "a count of threads is a whole number from 1 to " + MOST_THREADS;
    return numbers(text, 1, MOST_THREADS, rule).stream().map(Long::intValue).toList();
  }

  private static List<Long> numbers(String list, long least, long most, String rule) {
    return Stream.of(list.split(",", -1))
        .map(text -> whole(text.strip(), least, most, rule))
        .distinct()
        .toList();
  }

  private static long whole(String text, long least, long most, String rule) {
    try {
      long value = new BigDecimal(text.replace("_", "")).longValueExact();
      if (value >= least && value <= most) {
        return value;
      }
    } catch (NumberFormatException | ArithmeticException _) {
      // Refused below, as a number out of range is.
    }
    throw new FanException(null, rule + ", not `" + text + "`");
  }
}
