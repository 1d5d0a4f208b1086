package fan.ui.history;

import fan.core.workspace.History;
import fan.core.workspace.Version;
import fan.cost.Estimate;
import fan.ui.model.Forecasts;
import fan.ui.support.Figures;
import fan.ui.support.Figures.Trend;

/** All that the history shows of a version, so that only the rows that change are drawn again. */
record VersionRow(BranchRow branch, String title, String cost, String change, Trend trend) {

  static VersionRow of(BranchRow branch, History history, Forecasts forecasts) {
    Version version = history.get(branch.id());
    String title = history.titleOf(branch.id());
    Estimate own = forecasts.of(version).orElse(null);
    if (own == null) {
      return new VersionRow(branch, title, "–", "", Trend.EVEN);
    }
    double after = own.total().value();
    String cost = own.machine().format(after);
    Estimate parent =
        branch.id() == 0 ? null : forecasts.of(history.get(version.parent())).orElse(null);
    if (parent == null) {
      return new VersionRow(branch, title, cost, "", Trend.EVEN);
    }
    double before = parent.total().value();
    return new VersionRow(
        branch, title, cost, Figures.change(before, after), Trend.of(before, after));
  }
}
