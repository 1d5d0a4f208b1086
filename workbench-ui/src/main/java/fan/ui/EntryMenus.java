package fan.ui;

import static java.util.stream.Collectors.joining;

import fan.core.Entry;
import fan.language.check.ClassPath;
import fan.language.source.FanException;
import fan.language.tree.Program;
import fan.language.tree.Type;
import fan.ui.model.Session;
import fan.ui.support.Command;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;

/** The window's {@code --program}, {@code --scalar} and {@code --classpath}. */
final class EntryMenus {
  private EntryMenus() {}

  static List<MenuItem> of(Session session) {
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
        .subscribe(reading ->
            programs
                .getItems()
                .setAll(
                    Stream.ofNullable(reading.program())
                        .flatMap(EntryMenus::othersBeside)
                        .map(name -> item(session, name, new Entry(name, Entry.DEFAULT.scalar())))
                        .toList()));
    return List.of(
        programs,
        scalars,
        new Command("Java class path…", "", () -> askClassPath(session)).menuItem());
  }

  private static void askClassPath(Session session) {
    session
        .dialogs()
        .askText(
            "Where are the classes that externs may call?",
            "Folders and jars, separated by “"
                + File.pathSeparator
                + "”. Their code runs with your rights.",
            session.classPath().entries().stream()
                .map(Path::toString)
                .collect(joining(File.pathSeparator)),
            text -> {
              try {
                session.setClassPath(ClassPath.parse(text));
              } catch (FanException missing) {
                session.notices().fail(missing);
              }
            });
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
