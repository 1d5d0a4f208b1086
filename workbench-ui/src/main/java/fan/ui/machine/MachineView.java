package fan.ui.machine;

import static fan.ui.support.Widgets.bar;
import static fan.ui.support.Widgets.column;
import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.rigid;
import static fan.ui.support.Widgets.scrolling;
import static fan.ui.support.Widgets.shownWhile;
import static fan.ui.support.Widgets.styled;

import fan.core.data.Inputs;
import fan.core.workspace.Setup;
import fan.cost.Estimate;
import fan.cost.formula.Symbol;
import fan.cost.machine.Machine;
import fan.cost.machine.MachineFile;
import fan.cost.machine.Machines;
import fan.cost.machine.Parameter;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.tree.Program;
import fan.ui.model.Reading;
import fan.ui.model.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TitledPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;

/** The machine and the sizes that costs are predicted for. */
public final class MachineView extends VBox {
  private static final Set<Parameter> PROMINENT = Set.of(Parameter.P, Parameter.TS, Parameter.TW);

  private final Session session;
  private final ComboBox<String> presets = named("machine", new ComboBox<>());
  private final NumberFields sizes = new NumberFields("size-");
  private final NumberFields settings = new NumberFields("setting-");
  private final NumberFields main = new NumberFields("parameter-");
  private final NumberFields others = new NumberFields("parameter-");
  private final TitledPane more = styled(new TitledPane("More parameters", others), "fold");

  public MachineView(Session session) {
    this.session = session;
    presets.setAccessibleText("Machine");
    presets.setMaxWidth(Double.MAX_VALUE);
    presets.getItems().setAll(Machines.names());
    more.setExpanded(false);
    more.setAnimated(false);
    shownWhile(Bindings.isNotEmpty(settings.getChildren()), settings);
    shownWhile(Bindings.isNotEmpty(others.getChildren()), more);
    getChildren()
        .addAll(
            bar(rigid(label("Machine", "heading")), growing(presets)),
            growing(scrolling(styled(column(sizes, main, settings, more), "padded"))));
    session
        .document()
        .workspaceProperty()
        .subscribe(shown -> presets.setValue(shown.setup().machine()));
    presets.valueProperty().addListener((_, _, name) -> choose(name));
    session.analysis().machineProperty().subscribe(known -> known.ifPresent(this::showMachine));
    session.analysis().readingProperty().subscribe(this::showSizes);
  }

  public Node presets() {
    return presets;
  }

  public void load(Path file) {
    session
        .disk()
        .call(
            () -> {
              Source source = Source.read(file);
              MachineFile.parse(source);
              return source.text();
            },
            text -> change(setup -> setup.withMachine(String.valueOf(file.getFileName()), text)));
  }

  private void choose(String name) {
    if (Machines.names().contains(name)
        && !name.equals(session.document().get().setup().machine())) {
      change(setup -> setup.withMachine(name, null));
    }
  }

  private void showMachine(Machine machine) {
    presets.setTooltip(new Tooltip(machine.description()));
    main.show(entries(machine, true));
    others.show(entries(machine, false));
  }

  /** A fork/join machine has a score of parameters, of which users mostly change a few. */
  private List<NumberFields.Entry> entries(Machine machine, boolean prominent) {
    return machine.parameters().keySet().stream()
        .filter(each -> prominent == PROMINENT.contains(each))
        .map(each ->
            new NumberFields.Entry(
                each.spelling(),
                each.meaning(),
                machine.get(each),
                value -> {
                  double accepted = machine.with(each, value).get(each);
                  change(setup -> setup.withParameter(each.spelling(), accepted));
                }))
        .toList();
  }

  private void showSizes(Reading reading) {
    Estimate estimate = reading.estimate();
    Program program = reading.program();
    if (estimate != null && program != null) {
      Machine machine = estimate.machine();
      sizes.show(sizesOf(estimate, program).map(value -> entry(value, machine)).toList());
      settings.show(
          estimate.values().stream()
              .filter(value -> !isSize(value))
              .map(value -> entry(value, machine))
              .toList());
    } else if (reading.equals(Reading.NONE)) {
      sizes.show(List.of());
      settings.show(List.of());
    }
  }

  private static boolean isSize(Estimate.Value value) {
    return value.symbol().kind() == Symbol.Kind.SIZE;
  }

  /** An Int input that no formula has still counts for a run, if it has been given. */
  private Stream<Estimate.Value> sizesOf(Estimate estimate, Program program) {
    Map<String, Estimate.Value> values = new TreeMap<>();
    Map<String, Long> given = session.document().get().setup().sizes();
    for (String name : new Inputs(program.header()).sizeNames()) {
      Long size = given.get(name);
      if (size != null) {
        values.put(
            name, new Estimate.Value(new Symbol(name, Symbol.Kind.SIZE), size.doubleValue(), true));
      }
    }
    estimate.values().stream()
        .filter(MachineView::isSize)
        .forEach(value -> values.put(value.symbol().name(), value));
    return values.values().stream();
  }

  private NumberFields.Entry entry(Estimate.Value value, Machine machine) {
    String name = value.symbol().name();
    return new NumberFields.Entry(
        name,
        meaningOf(value.symbol().kind()),
        value.value(),
        typed -> {
          if (!isSize(value)) {
            Double accepted = machine.with(name, typed).settings().getOrDefault(name, typed);
            change(setup -> setup.withSetting(name, accepted));
          } else if (typed >= 0 && typed < 0x1p63 && typed == Math.rint(typed)) {
            change(setup -> setup.withSize(name, (long) typed));
          } else {
            throw new FanException(null, "`" + name + "` must be a whole number, 0 or more");
          }
        });
  }

  private static String meaningOf(Symbol.Kind kind) {
    return switch (kind) {
      case TRIPS -> "how often a loop goes round";
      case YIELD -> "the share of its elements that a filter keeps";
      case SHARE -> "the mean length of the array in a recursion, as a share of the first";
      case WORK -> "the operations in one call";
      case SIZE, CAPACITY, RATIO, TIME -> "a size, or an Int input";
    };
  }

  private void change(UnaryOperator<Setup> change) {
    session.document().changeSetup(change);
  }
}
