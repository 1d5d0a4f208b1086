package fan.cost.machine;

import fan.language.source.Diagnostic;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.source.Span;
import fan.language.source.Spelling;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** Reads and writes a machine as TOML: a format version, a model, and a key for each parameter. */
public final class MachineFile {
  private static final int FORMAT = 1;
  private static final List<String> HEADINGS = List.of("format", "name", "description", "model");
  private static final TomlMapper TOML = new TomlMapper();

  private final Source source;
  private final JsonNode table;
  private final List<Diagnostic> errors = new ArrayList<>();

  private MachineFile(Source source) {
    this.source = source;
    this.table = tableIn(source);
  }

  /**
   * The machine that a file describes.
   *
   * @throws FanException with every fault in the file, each at its place
   */
  public static Machine parse(Source source) {
    return new MachineFile(source).machine();
  }

  /** Text that {@link #parse} reads back, with each parameter's meaning beside it. */
  public static String print(Machine machine) {
    StringBuilder text =
        new StringBuilder(
            TOML.writeValueAsString(
                TOML.createObjectNode()
                    .put("format", FORMAT)
                    .put("name", machine.name())
                    .put("description", machine.description())
                    .put("model", machine.model().spelling())));
    text.append("\n# Times are in ").append(machine.model().unit()).append(".\n");
    machine
        .parameters()
        .forEach((parameter, value) -> {
          String number = value == value.longValue() ? "" + value.longValue() : "" + value;
          String entry = parameter.spelling() + " = " + number;
          text.append("%-24s # %s\n".formatted(entry, parameter.meaning()));
        });
    return text.toString();
  }

  private static JsonNode tableIn(Source source) {
    try {
      return TOML.readTree(source.text());
    } catch (JacksonException e) {
      TokenStreamLocation at = e.getLocation();
      int offset = at == null ? 0 : Math.clamp(at.getCharOffset(), 0, source.text().length());
      throw new FanException(
          new Span(source, offset, offset),
          "this is not TOML (" + e.getOriginalMessage() + "); write lines like `p = 8`");
    }
  }

  private Machine machine() {
    checkFormat();
    Model model = model();
    Map<Parameter, Double> values = new EnumMap<>(Parameter.class);
    for (String key : table.propertyNames()) {
      Optional<Parameter> parameter = model.parameter(key);
      if (parameter.isPresent()) {
        values.put(parameter.get(), number(parameter.get()));
      } else if (!HEADINGS.contains(key)) {
        reportUnknown(key, model);
      }
    }
    String name = text("name", source.name());
    String description = text("description", "Read from " + source.name() + ".");
    if (!errors.isEmpty()) {
      throw new FanException(errors);
    }
    return new Machine(name, description, model, values, Map.of());
  }

  private void checkFormat() {
    JsonNode format = table.path("format");
    if (!format.isMissingNode() && !(format.isInt() && format.intValue() == FORMAT)) {
      throw new FanException(
          placeOf("format"),
          "this version reads machine files of `format = " + FORMAT + "`; a later one may read it");
    }
  }

  /** A file that names no model means the one whose parameters it sets. */
  private Model model() {
    if (!table.has("model")) {
      long forkJoin = keysOf(Model.FORK_JOIN);
      return forkJoin > keysOf(Model.MESSAGE_PASSING) ? Model.FORK_JOIN : Model.MESSAGE_PASSING;
    }
    return Model.spelt(table.path("model").asString(""))
        .orElseThrow(() ->
            new FanException(
                placeOf("model"), "`model` must be \"message-passing\" or \"fork-join\""));
  }

  private long keysOf(Model model) {
    return model.parameters().stream().filter(each -> table.has(each.spelling())).count();
  }

  private double number(Parameter parameter) {
    JsonNode node = table.path(parameter.spelling());
    double value = node.isNumber() ? node.numberValue().doubleValue() : Double.NaN;
    String objection = parameter.objectionTo(value);
    if (objection != null) {
      errors.add(Diagnostic.error(placeOf(parameter.spelling()), objection));
    }
    return value;
  }

  private String text(String key, String otherwise) {
    JsonNode node = table.path(key);
    if (!node.isMissingNode() && !node.isString()) {
      errors.add(Diagnostic.error(placeOf(key), "`" + key + "` must be text in quotes"));
    }
    return node.isString() ? node.stringValue() : otherwise;
  }

  private void reportUnknown(String key, Model model) {
    List<String> names = model.parameters().stream().map(Parameter::spelling).toList();
    String hint = Spelling.hint(key, names);
    String problem =
        table.path(key).isObject()
            ? "a machine file has no tables; remove the line `[" + key + "]`"
            : "a %s machine has no parameter `%s`%s"
                .formatted(
                    model.spelling(),
                    key,
                    hint.isEmpty() ? "; it has " + String.join(", ", names) : hint);
    errors.add(Diagnostic.error(placeOf(key), problem));
  }

  /** The TOML reader keeps no places, so a key is found again at the start of its line. */
  private Span placeOf(String key) {
    Matcher found =
        Pattern.compile("(?m)^[ \\t\\[\"']*(" + Pattern.quote(key) + ")[ \\t\"']*[=.\\]]")
            .matcher(source.text());
    return found.find() ? new Span(source, found.start(1), found.end(1)) : new Span(source, 0, 0);
  }
}
