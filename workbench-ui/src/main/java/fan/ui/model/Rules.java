package fan.ui.model;

import static java.util.stream.Collectors.joining;

import fan.core.workspace.Setup;
import fan.core.workspace.Setup.RuleFile;
import fan.language.source.Diagnostic;
import fan.language.source.Source;
import fan.rewrite.rule.Rule;
import fan.ui.support.Lane;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** The catalog, with the workspace's own rules added. */
public final class Rules {
  private static final String FAULTS = "rules";

  private final Document document;
  private final Engine engine;
  private final Notices notices;
  private final Lane listing;
  private final Lane loading;
  private final ReadOnlyObjectWrapper<List<Rule>> all = new ReadOnlyObjectWrapper<>(List.of());

  Rules(Document document, Engine engine, Notices notices) {
    this.document = document;
    this.engine = engine;
    this.notices = notices;
    this.listing = new Lane("catalog", notices::fail);
    this.loading = new Lane("rules", notices::fail);
    document
        .workspaceProperty()
        .map(workspace -> workspace.setup().rules())
        .addListener((_, _, _) -> refresh());
  }

  public ReadOnlyObjectProperty<List<Rule>> allProperty() {
    return all.getReadOnlyProperty();
  }

  public void refresh() {
    List<RuleFile> own = document.get().setup().rules();
    notices.dismiss(FAULTS);
    listing.start(publish -> {
      List<Rule> rules = engine.rules(own);
      String faults = engine.faultsOf(own).stream().map(Diagnostic::render).collect(joining("\n"));
      publish.accept(() -> all.set(rules));
      if (!faults.isEmpty()) {
        publish.accept(
            () -> notices.offer(FAULTS, "Some of your rules will not apply.\n" + faults));
      }
    });
  }

  /** Adds a file's rules, in place of those of an earlier file of its name, if it has no errors. */
  public void load(Path file) {
    Setup setup = document.get().setup();
    String name = String.valueOf(file.getFileName());
    notices.dismissFailure();
    loading.start(
        () -> {
          RuleFile read = new RuleFile(name, Source.read(file).text());
          List<RuleFile> own = Stream.concat(without(setup, name), Stream.of(read)).toList();
          engine.checkLast(own);
          return own;
        },
        own -> {
          document.changeSetup(now -> now.withRules(own));
          notices.say("Loaded the rules of " + name);
        });
  }

  public void remove(String name) {
    document.changeSetup(setup -> setup.withRules(without(setup, name).toList()));
  }

  private static Stream<RuleFile> without(Setup setup, String name) {
    return setup.rules().stream().filter(file -> !file.name().equals(name));
  }
}
