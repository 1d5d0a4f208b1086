package fan.ui;

/** The tabs under the editor. */
enum Tool {
  TREE("Tree", "Shortcut+2"),
  COMPARE("Compare", "Shortcut+6"),
  CHART("Chart", "Shortcut+7"),
  RUN("Run", "Shortcut+8"),
  TIMINGS("Timings", "Shortcut+9"),
  SWEEP("Sweep", "Shortcut+J"),
  PROFILE("Profile", "Shortcut+P"),
  CATALOG("Catalog", "Shortcut+K");

  private final String title;
  private final String keys;

  Tool(String title, String keys) {
    this.title = title;
    this.keys = keys;
  }

  String title() {
    return title;
  }

  String keys() {
    return keys;
  }
}
