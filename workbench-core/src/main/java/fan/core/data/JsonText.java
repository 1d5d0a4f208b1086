package fan.core.data;

import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.tree.Type;
import java.io.StringWriter;
import java.io.Writer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.MinimalPrettyPrinter;

/** Writes data, and reports made of maps, lists, strings and numbers, as one line of JSON. */
public final class JsonText {
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

  private static final ObjectWriteContext SPACED =
      new ObjectWriteContext.Base() {
        @Override
        public PrettyPrinter getPrettyPrinter() {
          return new Spaced();
        }
      };

  private final JsonGenerator json;

  private JsonText(JsonGenerator json) {
    this.json = json;
  }

  public static String of(Object value) {
    StringWriter text = new StringWriter();
    write(value, text);
    return text.toString();
  }

  public static void write(Object value, Writer out) {
    try (JsonGenerator json = JSON.createGenerator(SPACED, out)) {
      new JsonText(json).write(value);
    }
  }

  private void write(@Nullable Object value) {
    switch (value) {
      case null -> json.writeNull();
      case Data data -> write(data.type(), data.leaves(), 0, 0, 0);
      case Map<?, ?> fields -> {
        json.writeStartObject();
        fields.forEach((name, field) -> {
          json.writeName(name.toString());
          write(field);
        });
        json.writeEndObject();
      }
      case Collection<?> elements -> {
        json.writeStartArray();
        elements.forEach(this::write);
        json.writeEndArray();
      }
      case Boolean truth -> json.writeBoolean(truth);
      case Double real -> json.writeNumber(real);
      case Number whole -> json.writeNumber(whole.longValue());
      default -> json.writeString(value.toString());
    }
  }

  /**
   * Writes the value whose first leaf is {@code leaf}, and which is number {@code index} among
   * those under {@code axis} dimensions.
   */
  private void write(Type type, List<Tensor> leaves, int leaf, int axis, int index) {
    switch (type) {
      case Type.Scalar scalar -> writeScalar(scalar, leaves.get(leaf).bits(index));
      case Type.Tuple tuple -> {
        json.writeStartArray();
        int next = leaf;
        for (Type component : tuple.components()) {
          write(component, leaves, next, axis, index);
          next += component instanceof Type.Scalar ? 1 : component.leaves().size();
        }
        json.writeEndArray();
      }
      case Type.Array array -> {
        Type element = array.rank() == 1 ? array.element() : new Type.Array(1, array.element());
        int size = leaves.get(leaf).shape().get(axis);
        json.writeStartArray();
        for (int each = 0; each < size; each++) {
          write(element, leaves, leaf, axis + 1, index * size + each);
        }
        json.writeEndArray();
      }
      case Type.Function _ -> throw new IllegalArgumentException("a function is not data");
    }
  }

  private void writeScalar(Type.Scalar scalar, long bits) {
    String text = Scalars.format(bits, scalar);
    if (scalar == Type.Scalar.REAL && !Double.isFinite(Double.longBitsToDouble(bits))) {
      json.writeString(text);
    } else {
      json.writeRawValue(text);
    }
  }

  /** A space after each comma and colon. */
  private static final class Spaced extends MinimalPrettyPrinter {
    private static final long serialVersionUID = 1L;

    @Override
    public void writeObjectNameValueSeparator(JsonGenerator json) {
      json.writeRaw(": ");
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator json) {
      json.writeRaw(", ");
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator json) {
      json.writeRaw(", ");
    }
  }
}
