package fan.core.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import fan.language.data.Data;
import fan.language.source.FanException;
import fan.language.tree.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.exc.JacksonIOException;

/** Reads and writes a value of a known type, in the format that a file's extension names. */
public final class DataFiles {
  private enum Format {
    JSON,
    CSV,
    TSV,
    NPY,
    PNG;

    static Optional<Format> of(String file) {
      String name = file.toUpperCase(Locale.ROOT);
      return Arrays.stream(values()).filter(format -> name.endsWith("." + format)).findFirst();
    }

    static Format of(Path file) {
      return of(file.toString())
          .orElseThrow(
              () -> error(file, "a data file's name must end in .json, .csv, .tsv, .npy or .png"));
    }

    boolean isTable() {
      return this == CSV || this == TSV;
    }

    Grid gridFor(Type type, Path file) {
      return Grid.of(type)
          .filter(grid -> !isTable() || grid.dimensions() <= 2)
          .filter(grid -> this != PNG || (grid.rank() == 2 && !grid.hasTuples()))
          .orElseThrow(() -> error(file, "this format cannot hold " + type + "; use .json"));
    }
  }

  private interface Reading<T> {
    T get() throws IOException;
  }

  private DataFiles() {}

  /** A JSON literal, the path of a data file, or a table's path with {@code :column} after it. */
  static Data literalOrFile(String name, String text, Type type) {
    int colon = text.lastIndexOf(':');
    if (colon > 0 && Format.of(text.substring(0, colon)).filter(Format::isTable).isPresent()) {
      return column(Path.of(text.substring(0, colon)), text.substring(colon + 1), type);
    }
    // A word with a dot or a slash in it, which is no number, can only be meant as a path.
    if (Format.of(text).isPresent() || text.matches("[^\\[{\"]*(/.*|\\.\\p{Alpha}{2}\\w*)")) {
      return read(Path.of(text), type);
    }
    String json = text.replace("True", "true").replace("False", "false");
    return reading(name, () -> new JsonReader("input " + name, json).value(type));
  }

  public static Data read(Path file, Type type) {
    Format format = Format.of(file);
    return reading(
        file,
        () ->
            switch (format) {
              case JSON -> new JsonReader(file).value(type);
              case CSV, TSV -> new CsvFile(file).table(format.gridFor(type, file));
              case NPY -> NpyFile.read(file, format.gridFor(type, file));
              case PNG -> PngFile.read(file, format.gridFor(type, file));
            });
  }

  private static Data column(Path file, String name, Type type) {
    Map<String, Grid> wanted = Map.of(name, Format.CSV.gridFor(type, file));
    return reading(file, () -> columns(file, wanted).values().iterator().next());
  }

  /** Those of the named values that a table has as columns, or that a JSON object holds. */
  static Map<String, Data> readNamed(Path file, Map<String, Type> types) {
    boolean table = Format.of(file.toString()).filter(Format::isTable).isPresent();
    Map<String, Grid> grids = new LinkedHashMap<>();
    types.forEach((name, type) -> Grid.of(type).ifPresent(grid -> grids.put(name, grid)));
    return reading(file, () -> table ? columns(file, grids) : new JsonReader(file).object(types));
  }

  private static Map<String, Data> columns(Path file, Map<String, Grid> wanted) throws IOException {
    CsvFile table = new CsvFile(file);
    Map<String, Data> values = table.columns(wanted);
    if (values.isEmpty() && !wanted.isEmpty()) {
      throw table.noColumn(wanted.keySet().iterator().next());
    }
    return values;
  }

  private static <T> T reading(Object file, Reading<T> reading) {
    try {
      return reading.get();
    } catch (NoSuchFileException e) {
      throw new FanException(file + ": there is no such file", e);
    } catch (AccessDeniedException e) {
      throw new FanException(file + ": cannot be read (permission denied)", e);
    } catch (IOException | UncheckedIOException | JacksonIOException e) {
      throw new FanException(file + ": cannot be read (" + e.getMessage() + ")", e);
    }
  }

  /** Says before a long run, rather than after it, that its output could not be saved. */
  public static void requireWritable(Path file, Type type) {
    Format format = Format.of(file);
    if (format != Format.JSON) {
      long scalars = format.gridFor(type, file).components().stream().distinct().count();
      if (format == Format.NPY && scalars > 1) {
        throw error(file, "the elements of a .npy file have one type; use .json for " + type);
      }
    }
    AtomicFile.requireFolder(file);
  }

  public static void write(Path file, Data data) {
    requireWritable(file, data.type());
    Format format = Format.of(file);
    AtomicFile.write(
        file,
        out -> {
          switch (format) {
            case JSON -> writeJson(data, out);
            case CSV -> CsvFile.write(data, format.gridFor(data.type(), file), ',', out);
            case TSV -> CsvFile.write(data, format.gridFor(data.type(), file), '\t', out);
            case NPY -> NpyFile.write(data, format.gridFor(data.type(), file), out);
            case PNG -> PngFile.write(file, data.leaves().getFirst(), out);
          }
        });
  }

  private static void writeJson(Data data, OutputStream out) throws IOException {
    try (Writer text = new OutputStreamWriter(out, UTF_8)) {
      JsonText.write(data, text);
      text.write('\n');
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }

  private static FanException error(Path file, String message) {
    return new FanException(null, file + ": " + message);
  }
}
