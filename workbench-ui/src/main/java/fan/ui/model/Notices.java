package fan.ui.model;

import fan.language.source.FanException;
import fan.ui.support.Choice;
import java.util.List;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** What the window tells the user without stopping them. */
public final class Notices {
  private static final String FAILURE = "failure";

  /** Stays until it is answered or dismissed, or another on its topic takes its place. */
  public record Notice(String topic, String text, List<Choice> choices) {
    public boolean isFailure() {
      return topic.equals(FAILURE);
    }
  }

  private final ObservableList<Notice> open = FXCollections.observableArrayList();
  private final ObservableList<Notice> openView = FXCollections.unmodifiableObservableList(open);
  private final ReadOnlyStringWrapper status = new ReadOnlyStringWrapper("");

  public ObservableList<Notice> open() {
    return openView;
  }

  /** The last thing that was done. */
  public ReadOnlyStringProperty statusProperty() {
    return status.getReadOnlyProperty();
  }

  public void say(String done) {
    status.set(done);
  }

  public void offer(String topic, String text, Choice... choices) {
    dismiss(topic);
    open.add(new Notice(topic, text, List.of(choices)));
  }

  public void fail(Throwable failure) {
    offer(FAILURE, describe(failure));
  }

  public void dismiss(String topic) {
    open.removeIf(notice -> notice.topic().equals(topic));
  }

  public void dismissFailure() {
    dismiss(FAILURE);
  }

  public static String describe(Throwable failure) {
    return switch (failure) {
      case FanException fault -> fault.getMessage();
      case OutOfMemoryError _ -> "There is not enough memory for that; try smaller sizes.";
      default -> "The workbench itself failed, and your work is untouched: " + failure;
    };
  }
}
