package fan.language.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.language.data.Data;
import fan.language.interpret.Value;
import fan.language.interpret.Values;
import fan.language.source.FanException;
import fan.language.tree.Header;
import fan.language.tree.Program;
import fan.language.tree.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Inputs and outputs for tests: read from JSON, compared with a tolerance, and shown as text. */
public final class Answers {
  private static final double TOLERANCE = 1e-9;

  private Answers() {}

  /** Checks an engine, given as a function from inputs to outputs, on every run of a case. */
  public static void assertConforms(
      Cases.Case example, Program program, UnaryOperator<List<Data>> engine) {
    for (JsonNode run : example.expectations()) {
      List<Data> inputs = read(program.header().inputs(), run.get("inputs"));
      if (run.has("error")) {
        assertThatThrownBy(() -> engine.apply(inputs), "%s on %s", example, run.get("inputs"))
            .isInstanceOfSatisfying(
                FanException.class,
                thrown ->
                    assertThat(thrown.diagnostics().getFirst().message())
                        .containsPattern("(?i)" + run.get("error").asString()));
      } else {
        assertSame(read(program.header().outputs(), run.get("outputs")), engine.apply(inputs));
      }
    }
  }

  /** A program's inputs from a JSON object, such as <code>{"x": [1, 2]}</code>. */
  public static List<Data> inputs(Program program, String json) {
    return read(program.header().inputs(), JsonMapper.shared().readTree(json));
  }

  public static List<Data> read(List<Header.Port> ports, JsonNode byName) {
    return ports.stream()
        .map(port -> Values.toData(valueOf(byName.get(port.name()), port.type()), port.type()))
        .toList();
  }

  private static Value valueOf(JsonNode json, Type type) {
    return switch (type) {
      case Type.Scalar.INT, Type.Scalar.WORD ->
          new Value.Scalar(json.bigIntegerValue().longValue());
      case Type.Scalar.BOOL -> new Value.Scalar(json.booleanValue() ? 1 : 0);
      case Type.Scalar.REAL ->
          Value.of(json.isString() ? Double.parseDouble(json.asString()) : json.doubleValue());
      case Type.Tuple(List<Type> types) ->
          new Value.Tuple(
              IntStream.range(0, types.size())
                  .mapToObj(i -> valueOf(json.get(i), types.get(i)))
                  .toList());
      case Type.Array(int rank, Type element) when rank == 2 ->
          new Value.Array(
              List.of(json.size(), json.path(0).size()),
              json.valueStream()
                  .flatMap(JsonNode::valueStream)
                  .map(each -> valueOf(each, element))
                  .toList());
      case Type.Array array ->
          Value.vector(json.valueStream().map(each -> valueOf(each, array.element())).toList());
      case Type.Function _ -> throw new IllegalArgumentException("a function is not data");
    };
  }

  public static void assertSame(List<Data> expected, List<Data> actual) {
    assertThat(same(expected, actual))
        .withFailMessage(() -> "expected " + show(expected) + "\nbut got  " + show(actual))
        .isTrue();
  }

  /** Reals may differ by rounding, and NaN is NaN. Sizes inside an empty array do not count. */
  public static boolean same(List<Data> expected, List<Data> actual) {
    return expected.size() == actual.size()
        && IntStream.range(0, expected.size()).allMatch(i -> same(expected.get(i), actual.get(i)));
  }

  private static boolean same(Data expected, Data actual) {
    return expected.type().equals(actual.type())
        && Values.agree(Values.of(expected), Values.of(actual), expected.type(), TOLERANCE);
  }

  /** In FAN's notation, with {@code ;} between values. */
  public static String show(List<Data> values) {
    return values.stream()
        .map(data -> Values.format(Values.of(data), data.type()))
        .collect(joining("; "));
  }
}
