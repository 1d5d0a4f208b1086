package fan.ui;

import fan.ui.editor.EditorView;
import fan.ui.model.Session;
import fan.ui.model.Storage;
import fan.ui.support.Command;
import fan.ui.support.FileKind;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;

/** The menus, which also hold the shortcuts. */
record Menus(Session session, Commands commands, Desk desk, Looks looks, Runnable quit) {
  private static final String KEYS =
      """
      Every command is in a menu, beside its shortcut. F10 opens the menus, and Tab moves on; \
      in the editor, Ctrl+Tab does.

      Suggestions: Up and Down choose, Enter applies, Right unfolds those that are refused.
      Tree: the arrows select, and with Shift they pan; + and − zoom, 0 fits.
      Machine: Up doubles a number, Down halves it.\
      """;

  List<Menu> all() {
    Menu file = new Menu("_File");
    Menu edit = new Menu("_Edit");
    Menu derive = new Menu("_Derive");
    Menu run = new Menu("_Run");
    Menu view = new Menu("_View");
    Menu help = new Menu("_Help");
    fillFile(file);
    fillEdit(edit, desk.editor());
    addGroup(derive, commands.apply(), commands.optimize());
    addGroup(derive, commands.back(), commands.forward());
    addGroup(derive, commands.loadScript(), commands.loadStudyScript(), commands.saveScript());
    addGroup(
        derive, commands.loadRules(), commands.atWork("Load a machine…", "", this::loadMachine));
    derive.getItems().addAll(EntryMenus.of(session));
    addGroup(
        run,
        commands.run(),
        commands.measure(),
        commands.sweep(),
        commands.simulate(),
        commands.trace(),
        commands.cancel());
    fillView(view);
    addGroup(help, new Command("Keys", "", () -> session.dialogs().tell("Keys", KEYS)));
    return List.of(file, edit, derive, run, view, help);
  }

  private void fillFile(Menu menu) {
    Storage storage = session.storage();
    Menu recent = new Menu("Open _recent");
    menu.setOnShowing(
        _ -> session.disk().call(session.state()::recentFiles, files -> list(files, recent)));
    Menu export = new Menu("_Export the tree");
    export.disableProperty().bind(session.inGallery());
    addGroup(export, desk.tree().exports().toArray(Command[]::new));
    addGroup(menu, commands.create(), commands.gallery(), commands.open());
    menu.getItems().add(recent);
    addGroup(
        menu,
        commands.atWork("Save", "Shortcut+S", () -> storage.save(() -> {})),
        commands.atWork("Save workspace as…", "Shortcut+Shift+S", () -> storage.saveAs(() -> {})),
        commands.atWork("Save program as…", "", storage::saveProgramAs));
    Menu java = new Menu("Export as _Java");
    addGroup(
        java,
        commands.exportJava("With vector lanes…", false),
        commands.exportJava("Scalar only…", true));
    menu.getItems().addAll(java, export);
    addGroup(menu, new Command("Quit", "Shortcut+Q", quit));
  }

  private void list(List<Path> files, Menu recent) {
    recent.setDisable(files.isEmpty());
    recent.getItems().clear();
    files.forEach(file ->
        recent
            .getItems()
            .add(new Command(file.toString(), "", () -> session.storage().open(file)).menuItem()));
  }

  private void fillEdit(Menu menu, EditorView editor) {
    addGroup(
        menu,
        commands.atWork("Undo", "Shortcut+Z", editor::undo),
        commands.atWork("Redo", "Shortcut+Shift+Z", editor::redo));
    addGroup(
        menu,
        commands.atWork("Cut", "", editor.area()::cut),
        commands.atWork("Copy", "", editor.area()::copy),
        commands.atWork("Paste", "", editor.area()::paste),
        commands.atWork("Select all", "", editor.area()::selectAll));
    addGroup(
        menu,
        commands.atWork("Find…", "Shortcut+F", editor::find),
        commands.atWork("Find next", "F3", () -> editor.findNext(true)),
        commands.atWork("Find previous", "Shift+F3", () -> editor.findNext(false)));
    addGroup(
        menu,
        commands.atWork("Complete the name", "Ctrl+Space", editor::complete),
        commands.atWork("Show type and cost", "Shortcut+I", editor::explain),
        commands.atWork("Format", "Shortcut+Shift+F", editor::format));
  }

  private void fillView(Menu menu) {
    addGroup(
        menu,
        commands.atWork("Editor", "Shortcut+1", desk.editor().area()::requestFocus),
        commands.atWork("Suggestions", "Shortcut+3", desk.suggestions().list()::requestFocus),
        commands.atWork("Derivation", "Shortcut+4", desk.history().list()::requestFocus),
        commands.atWork("Machine", "Shortcut+5", desk.machine().presets()::requestFocus));
    addGroup(
        menu,
        Arrays.stream(Tool.values())
            .map(tool -> commands.atWork(tool.title(), tool.keys(), () -> desk.focus(tool)))
            .toArray(Command[]::new));
    addGroup(
        menu,
        new Command("Larger text", "Shortcut+Equals", () -> looks.enlargeText(1)),
        new Command("Smaller text", "Shortcut+Minus", () -> looks.enlargeText(-1)),
        new Command("Usual text", "Shortcut+0", looks::resetText));
    menu.getItems().add(toggle("Dark theme", "Shortcut+D", looks.darkProperty()));
  }

  private void loadMachine() {
    session.dialogs().open(FileKind.MACHINE, desk.machine()::load);
  }

  private static MenuItem toggle(String name, String keys, BooleanProperty state) {
    CheckMenuItem item = new CheckMenuItem(name);
    item.setAccelerator(KeyCombination.valueOf(keys));
    item.selectedProperty().bindBidirectional(state);
    return item;
  }

  private static void addGroup(Menu menu, Command... group) {
    if (!menu.getItems().isEmpty()) {
      menu.getItems().add(new SeparatorMenuItem());
    }
    for (Command command : group) {
      menu.getItems().add(command.menuItem());
    }
  }
}
