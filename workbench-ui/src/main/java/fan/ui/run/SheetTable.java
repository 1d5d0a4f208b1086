package fan.ui.run;

import java.util.function.IntFunction;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.collections.ObservableListBase;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;

/** A sheet as a table that reads only the cells in view. */
final class SheetTable {
  private static final int MOST_COLUMNS = 64;

  /** The list view's own arithmetic takes time and memory for each row. */
  private static final int MOST_ROWS = 100_000;

  private SheetTable() {}

  static TableView<Integer> of(Sheet sheet) {
    int rows = Math.min(sheet.rows(), MOST_ROWS);
    int columns = Math.min(sheet.columns(), MOST_COLUMNS);
    TableView<Integer> table = new TableView<>(new Indices(rows));
    table.getStyleClass().addAll("sheet", "dense", "striped", "edge-to-edge");
    table.setPlaceholder(new Label("This array is empty."));
    table.getColumns().add(column("index", 70, Integer::toString));
    boolean single = sheet.rank() == 1;
    for (int at = 0; at < columns; at++) {
      int column = at;
      table
          .getColumns()
          .add(
              column(
                  single ? sheet.name() : Integer.toString(at),
                  single ? 220 : widthOf(sheet),
                  row -> sheet.text(row * sheet.columns() + column)));
    }
    return table;
  }

  /** Says what the table leaves out, if anything. */
  static String limits(Sheet sheet) {
    String rows = sheet.rows() > MOST_ROWS ? "the first %,d rows".formatted(MOST_ROWS) : "";
    String columns = sheet.columns() > MOST_COLUMNS ? "the first " + MOST_COLUMNS + " columns" : "";
    String both = rows.isEmpty() || columns.isEmpty() ? rows + columns : rows + " and " + columns;
    return both.isEmpty() ? "" : "This shows " + both + ". Save the output to get all of it.";
  }

  private static double widthOf(Sheet sheet) {
    return switch (sheet.tensor().scalar()) {
      case BOOL -> 60;
      case INT -> 100;
      case REAL, WORD -> 190;
    };
  }

  private static TableColumn<Integer, String> column(
      String title, double width, IntFunction<String> cell) {
    TableColumn<Integer, String> column = new TableColumn<>(title);
    column.setPrefWidth(width);
    column.setSortable(false);
    column.setReorderable(false);
    column.setCellValueFactory(row -> new ReadOnlyStringWrapper(cell.apply(row.getValue())));
    return column;
  }

  private static final class Indices extends ObservableListBase<Integer> {
    private final int size;

    Indices(int size) {
      this.size = size;
    }

    @Override
    public Integer get(int index) {
      return index;
    }

    @Override
    public int size() {
      return size;
    }
  }
}
