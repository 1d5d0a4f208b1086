package fan.core.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.source.Spelling;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table of text cells, with or without a header and a title above that. */
final class CsvFile {
  private static final int OPENING_LINES = 20;
  private static final int MOST_EXPECTED = 1 << 30;

  /** What is data even though it may be bad data: taking it for a heading would lose a row. */
  private static final Pattern VALUE =
      Pattern.compile(
          "(?i)[-+.$]*\\d.*|[-+]?(nan|inf|infinity)|true|false|na|n/a|null|none|#.*!|#n/a|[-?]");

  /** Such as {@code 1,5} or {@code 0,125}; but {@code 1,234} may be a thousand and more. */
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("\\s*[-+]?(?![1-9]\\d{0,2},\\d{3}\\s*$)\\d+,\\d+\\s*");

  private static final Pattern PRINTED_REAL = Pattern.compile("\\.0$|\\d{16}");

  private final Path file;
  private final char separator;
  private final List<CsvRecord> opening;
  private final boolean decimalCommas;

  CsvFile(Path file) throws IOException {
    this.file = file;
    this.separator = separatorOf(file);
    this.opening = withRows(rows -> rows.limit(OPENING_LINES).toList());
    this.decimalCommas =
        separator != ','
            && opening.stream()
                .flatMap(row -> row.getFields().stream())
                .anyMatch(DECIMAL_COMMA.asMatchPredicate());
  }

  /** Judged by a line well into the file, since a title may hold any of them. */
  private static char separatorOf(Path file) throws IOException {
    try (var text = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      String line =
          text.lines()
              .filter(each -> !each.isBlank())
              .limit(OPENING_LINES)
              .reduce("", (_, later) -> later)
              .replaceAll("\"[^\"]*\"", "")
              .strip();
      return line.contains(";") ? ';' : line.replace(",\t", ",").contains("\t") ? '\t' : ',';
    }
  }

  private <T> T withRows(Function<Stream<CsvRecord>, T> reading) throws IOException {
    return with(CsvRecordHandler.of(), rows -> reading.apply(rows.filter(CsvFile::isRow)));
  }

  private <R, T> T with(CsvCallbackHandler<R> handler, Function<Stream<R>, T> reading)
      throws IOException {
    try (CsvReader<R> reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .detectBomHeader(true)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .build(handler, file)) {
      return reading.apply(reader.stream());
    } catch (CsvParseException e) {
      throw new FanException(file + ": this is not CSV (" + e.getMessage() + ")", e);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** A lone empty cell was written as {@code ""}, and is a missing value rather than a gap. */
  private static boolean isRow(CsvRecord row) {
    return !row.getField(0).isBlank() || filled(row) > 0 || row.getFields().equals(List.of(""));
  }

  private static int filled(CsvRecord row) {
    int count = 0;
    for (int column = 0; column < row.getFieldCount(); column++) {
      count += row.getField(column).isBlank() ? 0 : 1;
    }
    return count;
  }

  /**
   * The rows above the data: each has no value in it, and more cells than the one before, unless
   * that is a remark after a {@code #}.
   */
  private int headings() {
    int count = 0;
    for (int width = 0; count < opening.size(); count++) {
      CsvRecord row = opening.get(count);
      if (filled(row) <= width
          || row.getFields().stream().anyMatch(cell -> VALUE.matcher(cell.strip()).matches())) {
        break;
      }
      width = row.getField(0).startsWith("# ") ? 0 : filled(row);
    }
    return count;
  }

  /** The whole table. An array of scalars may be one column or one row. */
  Data table(Grid grid) throws IOException {
    int headings = headings();
    int cells = headings < opening.size() ? opening.get(headings).getFieldCount() : 0;
    boolean trailingSeparator =
        cells > 1
            && withRows(rows ->
                rows.allMatch(
                    row -> row.getFields().getLast().isBlank() || row.getFieldCount() == 1));
    int width = trailingSeparator ? cells - 1 : cells;
    boolean oneRow = opening.size() == headings + 1;
    boolean anyWidth = !grid.hasTuples() && (grid.rank() == 2 || (grid.rank() == 1 && oneRow));
    if (width > 0 && !anyWidth && width != grid.components().size()) {
      throw error(
          opening.get(headings),
          0,
          "this row has %d columns, where %s needs %d; pick a column by its heading, as in `%s:NAME`"
              .formatted(width, grid.type(), grid.components().size(), file));
    }
    if (headings == 0 && startsWithColumnNumbers()) {
      throw error(
          opening.getFirst(),
          0,
          "this row may be a header that numbers the columns; remove it, pick a column as in `%s:0`, or write 0.0 if it is data"
              .formatted(file));
    }
    if (headings > 0 && width > 1 && opening.get(headings - 1).getField(0).isBlank()) {
      throw error(
          opening.get(headings - 1),
          0,
          "the first column has no heading, so it may only number the rows; remove it, or give it one");
    }
    List<Cells> leaves = grid.components().stream().map(Cells::new).toList();
    List<CsvRows.Pick> picks =
        IntStream.range(0, width)
            .mapToObj(column -> new CsvRows.Pick(column, leaves.get(column % leaves.size())))
            .toList();
    return dataOf(grid, leaves, read(picks, headings, cells), width);
  }

  /**
   * As pandas heads a table without names: a bare 0, 1, 2 above numbers that all have a point. A
   * lone 0 may as well start a series, so there the rest must look printed by a program.
   */
  private boolean startsWithColumnNumbers() {
    List<String> below = opening.stream().skip(1).flatMap(row -> row.getFields().stream()).toList();
    if (below.isEmpty() || !below.stream().allMatch(cell -> cell.contains("."))) {
      return false;
    }
    List<String> first = opening.getFirst().getFields();
    return first.equals(IntStream.range(0, first.size()).mapToObj(Integer::toString).toList())
        && (first.size() > 1 || below.stream().anyMatch(PRINTED_REAL.asPredicate()));
  }

  /** Those of these columns that the table has, read in one go. */
  Map<String, Data> columns(Map<String, Grid> wanted) throws IOException {
    Map<String, Data> values = new LinkedHashMap<>();
    for (int row = Math.max(0, headings() - 1); row < opening.size() && values.isEmpty(); row++) {
      Map<String, CsvRows.Pick> picks = picksIn(opening.get(row), wanted);
      if (!picks.isEmpty()) {
        int height = read(List.copyOf(picks.values()), row + 1, opening.get(row).getFieldCount());
        wanted.forEach((name, grid) -> {
          CsvRows.Pick pick = picks.get(name);
          if (pick != null) {
            values.put(name, dataOf(grid, List.of(pick.cells()), height, 1));
          }
        });
      }
    }
    return values;
  }

  private Map<String, CsvRows.Pick> picksIn(CsvRecord header, Map<String, Grid> wanted)
      throws IOException {
    Map<String, CsvRows.Pick> picks = new LinkedHashMap<>();
    for (Map.Entry<String, Grid> input : wanted.entrySet()) {
      String name = input.getKey();
      Grid grid = input.getValue();
      int[] columns = columnsCalled(name, header);
      if (columns.length > 1) {
        throw error(header, columns[1], "two columns are called `" + name + "`; rename one");
      }
      if (columns.length == 1) {
        if (grid.hasTuples() || grid.rank() > 1) {
          throw error(header, columns[0], "one column cannot hold " + grid.type());
        }
        picks.put(name, new CsvRows.Pick(columns[0], new Cells(grid.components().getFirst())));
      }
    }
    return picks;
  }

  /** In any letter case, if there is no exact match. */
  private static int[] columnsCalled(String name, CsvRecord header) {
    int[] alike =
        IntStream.range(0, header.getFieldCount())
            .filter(at -> header.getField(at).strip().equalsIgnoreCase(name))
            .toArray();
    int[] exact =
        IntStream.of(alike).filter(at -> header.getField(at).strip().equals(name)).toArray();
    return exact.length > 0 ? exact : alike;
  }

  FanException noColumn(String name) {
    List<String> names =
        headings() == 0
            ? List.of()
            : opening.get(headings() - 1).getFields().stream().map(String::strip).toList();
    String hint = Spelling.hint(name, names);
    return new FanException(
        null,
        "%s: there is no column `%s`%s"
            .formatted(
                file,
                name,
                names.isEmpty()
                    ? ", as the file has no header"
                    : hint.isEmpty() ? "; the columns are " + String.join(", ", names) : hint));
  }

  /** Gives the number of rows. */
  private int read(List<CsvRows.Pick> picks, int headings, int width) throws IOException {
    long headerLine = headings == 0 ? 0 : opening.get(headings - 1).getStartingLineNumber();
    // A cell and its separator take two bytes at least, however many lines are blank.
    long likelyRows =
        Math.clamp(lineCount() - headerLine, 0, Files.size(file) / 2 / Math.max(1, width));
    picks.stream()
        .collect(groupingBy(CsvRows.Pick::cells, counting()))
        .forEach((cells, inRow) -> cells.expect(Math.clamp(likelyRows * inRow, 0, MOST_EXPECTED)));
    CsvRows rows = new CsvRows(picks, headerLine, width, decimalCommas);
    with(rows, sound -> sound.allMatch(Boolean::booleanValue));
    CsvRows.Fault fault = rows.fault();
    if (fault != null) {
      throw error(fault);
    }
    return rows.height();
  }

  private long lineCount() throws IOException {
    long count = 0;
    byte last = '\n';
    byte[] block = new byte[1 << 16];
    try (InputStream in = Files.newInputStream(file)) {
      for (int length = in.read(block); length > 0; length = in.read(block)) {
        count += lineEndsIn(block, length);
        last = block[length - 1];
      }
    }
    return last == '\n' ? count : count + 1;
  }

  private static int lineEndsIn(byte[] block, int length) {
    int count = 0;
    for (int at = 0; at < length; at++) {
      // With no branch: only a zero is negative after the subtraction.
      count += (((block[at] ^ '\n') & 0xFF) - 1) >>> 31;
    }
    return count;
  }

  private Data dataOf(Grid grid, List<Cells> leaves, int height, int width) {
    if (grid.rank() == 0 && height != 1) {
      throw new FanException(
          null, "%s: there are %d rows, where %s needs one".formatted(file, height, grid.type()));
    }
    List<Integer> shape =
        switch (grid.rank()) {
          case 0 -> List.of();
          case 1 -> List.of(height * width / leaves.size());
          default -> List.of(height, width);
        };
    return new Data(grid.type(), leaves.stream().map(leaf -> leaf.toTensor(shape)).toList());
  }

  private FanException error(CsvRecord row, int column, String message) throws IOException {
    int length = row.getField(column).length();
    return error(new CsvRows.Fault(row.getStartingLineNumber(), column, length, message));
  }

  private FanException error(CsvRows.Fault fault) throws IOException {
    int line = Math.toIntExact(fault.line());
    Source source = Places.lineOf(file.toString(), Files.newInputStream(file), line);
    String text = source.line(line);
    int start = 0;
    boolean quoted = false;
    for (int passed = 0; passed < fault.column() && start < text.length(); start++) {
      quoted ^= text.charAt(start) == '"';
      passed += !quoted && text.charAt(start) == separator ? 1 : 0;
    }
    return new FanException(Places.in(source, line, start, fault.length()), fault.message());
  }

  /** Writes no header, so that the file reads back as the same value. */
  static void write(Data data, Grid grid, char separator, OutputStream out) throws IOException {
    List<Tensor> leaves = data.leaves();
    List<Integer> shape = leaves.getFirst().shape();
    int height = shape.isEmpty() ? 1 : shape.getFirst();
    String[] row = new String[grid.rank() == 2 ? shape.getLast() : leaves.size()];
    try (CsvWriter writer =
        CsvWriter.builder().fieldSeparator(separator).lineDelimiter(LineDelimiter.LF).build(out)) {
      for (int at = 0; at < height && row.length > 0; at++) {
        for (int column = 0; column < row.length; column++) {
          Tensor leaf = leaves.get(grid.hasTuples() ? column : 0);
          long bits = leaf.bits(grid.hasTuples() ? at : at * row.length + column);
          row[column] = Scalars.format(bits, leaf.scalar());
        }
        writer.writeRecord(row);
      }
    }
  }
}
