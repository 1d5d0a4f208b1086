package fan.ui.run;

import static fan.ui.support.Widgets.bar;
import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.scrolling;
import static fan.ui.support.Widgets.styled;

import fan.ui.model.Running;
import fan.ui.model.Session;
import fan.ui.support.Command;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The inputs beside the outputs. */
public final class RunView extends VBox {
  public RunView(Session session, Command run) {
    Label summary = named("run-summary", label("", "muted"));
    summary
        .textProperty()
        .bind(
            session
                .running()
                .resultProperty()
                .map(result ->
                    result
                        .map(Running.Result::summary)
                        .orElse("Type each input as JSON, choose a file, or leave it random.")));
    getChildren()
        .addAll(
            bar(named("run-again", run.button(Feather.PLAY)), summary),
            growing(
                new HBox(
                    styled(scrolling(new InputsView(session, run.action())), "inputs"),
                    growing(new OutputsView(session)))));
  }
}
