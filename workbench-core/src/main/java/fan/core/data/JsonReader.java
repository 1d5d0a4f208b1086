package fan.core.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.source.Spelling;
import fan.language.tree.Type;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads JSON token by token into primitive arrays, guided by the type that is expected. */
final class JsonReader {
  /** Python writes NaN and Infinity without quotes. */
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private interface Bytes {
    InputStream open() throws IOException;
  }

  private interface Reading<T> {
    T from(JsonParser json) throws BadValue;
  }

  private final String name;
  private final Bytes bytes;

  JsonReader(Path file) {
    this.name = file.toString();
    this.bytes = () -> Files.newInputStream(file);
  }

  JsonReader(String name, String literal) {
    this.name = name;
    this.bytes = () -> new ByteArrayInputStream(literal.getBytes(UTF_8));
  }

  Data value(Type type) throws IOException {
    return read(json -> value(json, type));
  }

  /** An object that holds values by name. */
  Map<String, Data> object(Map<String, Type> types) throws IOException {
    return read(json -> object(json, types));
  }

  private <T> T read(Reading<T> reading) throws IOException {
    try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), bytes.open())) {
      try {
        json.nextToken();
        T result = reading.from(json);
        if (json.nextToken() != null) {
          throw new BadValue("there is more after the JSON value; put a list's elements in [ ]");
        }
        return result;
      } catch (BadValue e) {
        throw error(json.currentTokenLocation(), e.reason());
      } catch (JacksonIOException e) {
        throw e.getCause();
      } catch (JacksonException e) {
        // The rest of Jackson's message speaks of its own classes and settings.
        String cause = e.getOriginalMessage().split(": | \\(for | \\(start marker", -1)[0];
        TokenStreamLocation place = e.getLocation();
        throw error(place == null ? json.currentLocation() : place, "this is not JSON: " + cause);
      }
    }
  }

  private FanException error(TokenStreamLocation place, String message) throws IOException {
    int line = Math.max(1, place.getLineNr());
    Source source = Places.lineOf(name, bytes.open(), line);
    int column = Math.max(0, place.getColumnNr() - 1);
    return new FanException(Places.in(source, line, column, 1), message);
  }

  private static Map<String, Data> object(JsonParser json, Map<String, Type> types)
      throws BadValue {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      throw new BadValue("expected one JSON object that holds the inputs by name");
    }
    Map<String, Data> values = new LinkedHashMap<>();
    for (String key = json.nextName(); key != null; key = json.nextName()) {
      Type type = types.get(key);
      if (type == null) {
        throw new BadValue(
            "the program has no input `" + key + "`" + Spelling.hint(key, types.keySet()));
      }
      if (values.containsKey(key)) {
        throw new BadValue("`" + key + "` is given twice; remove one");
      }
      json.nextToken();
      try {
        values.put(key, value(json, type));
      } catch (BadValue e) {
        throw new BadValue("in `" + key + "`, " + e.reason());
      }
    }
    return values;
  }

  private static Data value(JsonParser json, Type type) throws BadValue {
    Part part = partFor(type);
    part.read(json);
    List<Tensor> leaves = new ArrayList<>();
    part.collect(new ArrayList<>(), leaves);
    return new Data(type, leaves);
  }

  /** One position in the type, which gathers every value that stands there. */
  private interface Part {
    /** Reads the value that starts at the current token. */
    void read(JsonParser json) throws BadValue;

    void collect(List<Integer> shape, List<Tensor> leaves);
  }

  private static Part partFor(Type type) {
    return switch (type) {
      case Type.Scalar scalar -> new ScalarPart(new Cells(scalar));
      case Type.Tuple tuple ->
          new TuplePart(tuple, tuple.components().stream().map(JsonReader::partFor).toList());
      case Type.Array array -> {
        Part dimension = new DimensionPart(partFor(array.element()));
        yield array.rank() == 1 ? dimension : new DimensionPart(dimension);
      }
      case Type.Function _ -> throw new IllegalArgumentException("a function is not data");
    };
  }

  private static String found(JsonParser json) {
    return switch (json.currentToken()) {
      case null -> "nothing";
      case START_ARRAY -> "a list";
      case START_OBJECT -> "an object";
      case VALUE_STRING -> "a string";
      default -> "`" + json.getString() + "`";
    };
  }

  private record ScalarPart(Cells cells) implements Part {
    private static final List<String> NOT_FINITE = List.of("NaN", "Infinity", "-Infinity");

    @Override
    public void read(JsonParser json) throws BadValue {
      JsonToken token = json.currentToken();
      if (token == null
          || !(token.isNumeric() || token.isBoolean() || NOT_FINITE.contains(json.getString()))) {
        throw new BadValue(
            "expected " + Scalars.describe(cells.scalar()) + ", but found " + found(json));
      }
      cells.add(json.getString());
    }

    @Override
    public void collect(List<Integer> shape, List<Tensor> leaves) {
      leaves.add(cells.toTensor(shape));
    }
  }

  private record TuplePart(Type type, List<Part> components) implements Part {
    @Override
    public void read(JsonParser json) throws BadValue {
      if (json.currentToken() != JsonToken.START_ARRAY) {
        throw mismatch(found(json));
      }
      for (Part component : components) {
        if (json.nextToken() == JsonToken.END_ARRAY) {
          throw mismatch("a shorter list");
        }
        component.read(json);
      }
      if (json.nextToken() != JsonToken.END_ARRAY) {
        throw mismatch("a longer list");
      }
    }

    private BadValue mismatch(String found) {
      return new BadValue(
          "expected a list of %d for the tuple %s, but found %s"
              .formatted(components.size(), type, found));
    }

    @Override
    public void collect(List<Integer> shape, List<Tensor> leaves) {
      components.forEach(component -> component.collect(shape, leaves));
    }
  }

  private static final class DimensionPart implements Part {
    private static final int UNSEEN = -1;

    private final Part element;
    private int size = UNSEEN;

    DimensionPart(Part element) {
      this.element = element;
    }

    @Override
    public void read(JsonParser json) throws BadValue {
      if (json.currentToken() != JsonToken.START_ARRAY) {
        throw new BadValue("expected an array, written as a list, but found " + found(json));
      }
      int length = 0;
      for (; json.nextToken() != JsonToken.END_ARRAY; length++) {
        element.read(json);
      }
      if (size != UNSEEN && size != length) {
        throw new BadValue(
            "the list that ends here has length %d, and those before it %d; an array's elements must have one shape"
                .formatted(length, size));
      }
      size = length;
    }

    @Override
    public void collect(List<Integer> shape, List<Tensor> leaves) {
      shape.add(Math.max(0, size));
      element.collect(shape, leaves);
      shape.removeLast();
    }
  }
}
