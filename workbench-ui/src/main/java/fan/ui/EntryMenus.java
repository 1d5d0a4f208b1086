package fan.ui;

import fan.core.Entry;
import fan.language.tree.Program;
import fan.language.tree.Type;
import fan.ui.model.Session;
import fan.ui.support.Command;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;

/** The window's {@code --program} and {@code --scalar}. */
final class EntryMenus {
  private EntryMenus() {}

  static List<Menu> of(Session session) {
    Menu programs = new Menu("Act on another _program");
    Menu scalars = new Menu("Take _Scalar as");
    for (Type.Scalar scalar : Type.Scalar.values()) {
      scalars.getItems().add(item(session, scalar.toString(), new Entry(null, scalar)));
    }
    programs.disableProperty().bind(Bindings.isEmpty(programs.getItems()).or(session.inGallery()));
    scalars.disableProperty().bind(session.inGallery());
    session
        .analysis()
        .readingProperty()
        .subscribe(
            reading ->
                programs
                    .getItems()
                    .setAll(
                        Stream.ofNullable(reading.program())
                            .flatMap(EntryMenus::othersBeside)
                            .map(
                                name ->
                                    item(session, name, new Entry(name, Entry.DEFAULT.scalar())))
                            .toList()));
    return List.of(programs, scalars);
  }

  private static Stream<String> othersBeside(Program program) {
    return program.written().programs().stream()
        .map(each -> each.name().text())
        .filter(name -> !name.equals(program.name()));
  }

  private static MenuItem item(Session session, String title, Entry entry) {
    return new Command(title, "", () -> session.deriving().actOn(entry)).menuItem();
  }
}
