package fan.ui.run;

import static fan.ui.support.Widgets.bar;
import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.iconButton;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.paragraph;
import static fan.ui.support.Widgets.rigid;
import static fan.ui.support.Widgets.shownWhile;
import static fan.ui.support.Widgets.spacer;
import static java.util.stream.Collectors.joining;

import fan.core.data.DataFiles;
import fan.ui.model.Running;
import fan.ui.model.Session;
import fan.ui.support.FileKind;
import fan.ui.support.Lane;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** What the last run gave: its scalars as text, and each array as a table, a plot or an image. */
final class OutputsView extends VBox {
  private static final String TABLE = "Table";
  private static final String PLOT = "Line plot";
  private static final String IMAGE = "Image";

  private final Session session;
  private final Label scalars = named("scalars", paragraph("", "code", "answer"));
  private final ComboBox<Sheet> sheets = named("sheets", new ComboBox<>());
  private final ComboBox<String> form = named("form", rigid(new ComboBox<>()));
  private final BorderPane frame = named("output", new BorderPane());
  private final Label note = paragraph("", "muted", "caption");
  private final Lane lane;

  OutputsView(Session session) {
    this.session = session;
    this.lane = new Lane("output", session.notices()::fail);
    frame.setMinSize(0, 0);
    frame.setPrefSize(0, 0);
    sheets.setAccessibleText("Output");
    form.setAccessibleText("Show as");
    Node save = named("save-output", iconButton(Feather.DOWNLOAD, "Save this output", this::save));
    getChildren()
        .addAll(
            shownWhile(scalars.textProperty().isNotEmpty(), scalars),
            shownWhile(sheets.valueProperty().isNotNull(), bar(sheets, form, spacer(), save)),
            growing(frame),
            shownWhile(note.textProperty().isNotEmpty(), note));
    sheets.valueProperty().addListener((_, _, _) -> offerForms());
    form.valueProperty().addListener((_, _, _) -> draw());
    session.running().resultProperty().subscribe(this::show);
  }

  private void show(Optional<Running.Result> result) {
    List<Sheet> all =
        result.stream().flatMap(run -> run.outputs().stream()).flatMap(Sheet::allOf).toList();
    scalars.setText(
        all.stream()
            .filter(sheet -> sheet.rank() == 0)
            .map(sheet -> sheet.name() + " = " + sheet.text(0))
            .collect(joining("\n")));
    sheets.setValue(null);
    sheets.getItems().setAll(all.stream().filter(sheet -> sheet.rank() > 0).toList());
    sheets.getSelectionModel().selectFirst();
    if (sheets.getValue() == null) {
      frame.setCenter(result.isEmpty() ? label("The outputs will appear here.", "muted") : null);
    }
  }

  private void offerForms() {
    Sheet sheet = sheets.getValue();
    form.setValue(null);
    if (sheet != null) {
      String picture = sheet.rank() == 1 ? PLOT : IMAGE;
      int count = sheet.tensor().count();
      form.getItems().setAll(count == 0 ? List.of(TABLE) : List.of(TABLE, picture));
      form.setValue(count <= 50 ? TABLE : picture);
    }
  }

  private void draw() {
    Sheet sheet = sheets.getValue();
    lane.forget();
    present(null, "");
    if (sheet == null || form.getValue() == null) {
      return;
    }
    switch (form.getValue()) {
      case PLOT -> lane.start(() -> SheetPlot.of(sheet), plot -> present(plot.chart(), ""));
      case IMAGE ->
          lane.start(() -> SheetImage.of(sheet), image -> present(image.view(), image.legend()));
      default -> present(SheetTable.of(sheet), SheetTable.limits(sheet));
    }
  }

  private void present(@Nullable Node view, String words) {
    frame.setCenter(view);
    note.setText(words);
  }

  private void save() {
    Running.Output output = sheets.getValue().output();
    session
        .dialogs()
        .save(
            FileKind.DATA,
            output.name(),
            file ->
                session
                    .disk()
                    .run(
                        () -> DataFiles.write(file, output.data()),
                        () -> session.notices().say("Saved " + file.getFileName())));
  }
}
