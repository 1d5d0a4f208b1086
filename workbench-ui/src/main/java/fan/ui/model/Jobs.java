package fan.ui.model;

import fan.ui.support.Lane;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;

/** The one long job at a time, such as a run or a search, which the user can watch and cancel. */
public final class Jobs {
  static final double UNKNOWN_PROGRESS = -1;

  private final Notices notices;
  private final Lane lane;
  private final ReadOnlyStringWrapper title = new ReadOnlyStringWrapper("");
  private final ReadOnlyDoubleWrapper progress = new ReadOnlyDoubleWrapper();

  Jobs(Notices notices) {
    this.notices = notices;
    this.lane = new Lane("job", notices::fail);
  }

  public ReadOnlyBooleanProperty busyProperty() {
    return lane.busyProperty();
  }

  public ReadOnlyStringProperty titleProperty() {
    return title.getReadOnlyProperty();
  }

  /** From 0 to 1, or negative when there is no telling. */
  public ReadOnlyDoubleProperty progressProperty() {
    return progress.getReadOnlyProperty();
  }

  public void cancel() {
    if (lane.busyProperty().get()) {
      lane.cancel();
      notices.say("Cancelled");
    }
  }

  void start(String doing, Lane.Job job) {
    lane.cancel();
    notices.dismissFailure();
    notices.say("");
    report(doing, UNKNOWN_PROGRESS);
    lane.start(job);
  }

  void report(String doing, double done) {
    title.set(doing);
    progress.set(done);
  }
}
