package fan.core.data;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import java.nio.CharBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes the rows under a table's header into {@link Cells}, with no string for each cell. */
final class CsvRows extends AbstractBaseCsvCallbackHandler<Boolean> {
  private static final Pattern TOTAL = Pattern.compile("(?i)((grand )?totals?|sum):?");
  private static final String TOTAL_STARTS = "GTSgts";

  /** Where a column's cells go. */
  record Pick(int column, Cells cells) {}

  /** What is wrong in a row, with the cell's place. */
  record Fault(long line, int column, int length, String message) {}

  private final Pick[] picks;
  private final long headerLine;
  private final int width;
  private final boolean decimalCommas;
  private int height;
  private @Nullable Fault fault;
  private @Nullable Fault endsInTotal;

  // The row that is being read.
  private int nextPick;
  private boolean filled;
  private boolean quotedNothing;
  private @Nullable Fault badCell;
  private @Nullable Fault total;

  CsvRows(List<Pick> picks, long headerLine, int width, boolean decimalCommas) {
    this.picks = picks.stream().sorted(Comparator.comparingInt(Pick::column)).toArray(Pick[]::new);
    this.headerLine = headerLine;
    this.width = width;
    this.decimalCommas = decimalCommas;
  }

  int height() {
    return height;
  }

  /** What stopped the reading, or else what is wrong with the last row. */
  @Nullable Fault fault() {
    return endsInTotal != null ? endsInTotal : fault;
  }

  @Override
  protected void handleBegin(long line) {
    nextPick = 0;
    filled = false;
    quotedNothing = false;
    badCell = null;
    total = null;
  }

  @Override
  protected void handleField(int column, char[] text, int start, int length, boolean quoted) {
    long line = getStartingLineNumber();
    if (line <= headerLine) {
      return;
    }
    int from = start;
    int to = start + length;
    while (from < to && Character.isWhitespace(text[from])) {
      from++;
    }
    while (from < to && Character.isWhitespace(text[to - 1])) {
      to--;
    }
    filled |= from < to;
    quotedNothing = quoted && length == 0;
    if (from < to && text[from] > '9' && isTotal(text, from, to)) {
      total =
          new Fault(
              line,
              column,
              length,
              "the last row looks like a total, which would count as data; remove it, or rename it");
    }
    for (; nextPick < picks.length && picks[nextPick].column() == column; nextPick++) {
      try {
        if (badCell == null) {
          add(picks[nextPick].cells(), text, from, to);
        }
      } catch (BadValue e) {
        String message = "in row %d, column %d, %s".formatted(line, column + 1, e.reason());
        badCell = new Fault(line, column, length, message);
      }
    }
  }

  private static boolean isTotal(char[] text, int from, int to) {
    return TOTAL_STARTS.indexOf(text[from]) >= 0
        && TOTAL.matcher(CharBuffer.wrap(text, from, to - from)).matches();
  }

  private void add(Cells cells, char[] text, int from, int to) throws BadValue {
    if (!decimalCommas) {
      cells.add(text, from, to);
      return;
    }
    String cell = new String(text, from, to - from);
    if (cell.contains(".")) {
      throw new BadValue(
          "a point is ambiguous, as other cells have decimal commas; write all numbers one way");
    }
    cells.add(cell.replace(',', '.'));
  }

  /** Whether to go on. A lone {@code ""} is a missing value, while a row of blanks is a gap. */
  @Override
  protected Boolean buildRecord() {
    if (!filled && !(quotedNothing && getFieldCount() == 1)) {
      return true;
    }
    height++;
    endsInTotal = total;
    fault = getFieldCount() == width ? badCell : wrongWidth();
    return fault == null;
  }

  private Fault wrongWidth() {
    long line = getStartingLineNumber();
    return new Fault(
        line,
        width,
        1,
        "row %d has %d columns, but the rows before it have %d; a table must have one shape"
            .formatted(line, getFieldCount(), width));
  }
}
