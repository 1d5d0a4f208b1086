package fan.ui.profile;

import fan.cost.simulate.Scheduling;
import fan.cost.simulate.Scheduling.Creation;
import fan.cost.simulate.Scheduling.Realism;
import fan.cost.simulate.Scheduling.Scheduler;
import fan.ui.support.Command;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleGroup;

/** How the simulated machine shares out its tasks. A choice simulates again. */
final class SchedulingMenu extends MenuButton {
  private final ObjectProperty<Scheduling> scheduling;
  private final Command simulate;
  private ToggleGroup group = new ToggleGroup();

  SchedulingMenu(ObjectProperty<Scheduling> scheduling, Command simulate) {
    super("Scheduling");
    this.scheduling = scheduling;
    this.simulate = simulate;
    setId("scheduling");
    setMinWidth(USE_PREF_SIZE);
    addChoice("Work stealing", now -> now.with(Scheduler.STEALING));
    addChoice("A generator and executors", now -> now.with(Scheduler.GENERATOR));
    endGroup();
    addChoice("Evaluate-and-die", now -> now.with(Creation.EVALUATE_AND_DIE));
    addChoice("Eager tasks", now -> now.with(Creation.EAGER));
    endGroup();
    addChoice("The machine as it is", now -> now.with(Realism.FULL));
    addChoice("No overheads", now -> now.with(Realism.NO_OVERHEADS));
    addChoice("Ideal: any number of processors", now -> now.with(Realism.IDEAL));
    endGroup();
    CheckMenuItem largest = new CheckMenuItem("Priority to the largest tasks");
    largest.setSelected(scheduling.get().priorities());
    add(largest, now -> now.withPriorities(largest.isSelected()));
    MenuItem reseed = new MenuItem("Take the next seed");
    add(reseed, now -> now.withSeed(now.seed() + 1));
  }

  private void addChoice(String name, UnaryOperator<Scheduling> change) {
    RadioMenuItem item = new RadioMenuItem(name);
    item.setToggleGroup(group);
    item.setSelected(change.apply(scheduling.get()).equals(scheduling.get()));
    add(item, change);
  }

  private void add(MenuItem item, UnaryOperator<Scheduling> change) {
    item.setOnAction(_ -> {
      scheduling.set(change.apply(scheduling.get()));
      if (simulate.enabled().getValue()) {
        simulate.action().run();
      }
    });
    getItems().add(item);
  }

  private void endGroup() {
    getItems().add(new SeparatorMenuItem());
    group = new ToggleGroup();
  }
}
