package fan.core.workspace;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Everything that a user has made in the window, as one immutable value.
 *
 * @param source the program's name in errors, and the path that its imports are relative to
 * @param current the version that is shown
 * @param inputs for each input that is not random, a JSON literal or the path of a data file
 */
public record Workspace(
    String source,
    History history,
    int current,
    Setup setup,
    Map<String, String> inputs,
    List<Timing> timings) {

  public Workspace {
    requireNonNull(source, "there is no source name");
    requireNonNull(setup, "there is no setup");
    inputs = Setup.sorted(inputs);
    timings = List.copyOf(timings);
    requireVersion(current, history);
    timings.forEach(timing -> requireVersion(timing.version(), history));
  }

  private static void requireVersion(int id, History history) {
    if (id < 0 || id >= history.size()) {
      throw new IllegalArgumentException("there is no version " + id);
    }
  }

  public static Workspace of(String source, String text) {
    return new Workspace(source, History.of(text), 0, Setup.DEFAULT, Map.of(), List.of());
  }

  /** The text of the version that is shown. */
  public String text() {
    return history.get(current).text();
  }

  public Workspace withSource(String changed) {
    return new Workspace(changed, history, current, setup, inputs, timings);
  }

  public Workspace withHistory(History changed, int shown) {
    return new Workspace(source, changed, shown, setup, inputs, timings);
  }

  public Workspace withSetup(Setup changed) {
    return new Workspace(source, history, current, changed, inputs, timings);
  }

  public Workspace withInput(String name, String value) {
    Map<String, String> changed = Setup.with(inputs, name, value);
    changed.values().removeIf(String::isBlank);
    return new Workspace(source, history, current, setup, changed, timings);
  }

  /** With this timing in place of any earlier one of the same version. */
  public Workspace withTiming(Timing timing) {
    Stream<Timing> others = timings.stream().filter(each -> each.version() != timing.version());
    List<Timing> changed = Stream.concat(others, Stream.of(timing)).toList();
    return new Workspace(source, history, current, setup, inputs, changed);
  }

  /** Whether the two hold the same work, whichever version each shows. */
  public boolean sameWorkAs(Workspace other) {
    return withHistory(history, 0).equals(other.withHistory(other.history, 0));
  }
}
