package fan.core.workspace;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a workspace's programs are rewritten with and costed for.
 *
 * @param machine the name of a preset, or of the file that {@code machineText} came from
 * @param parameters those of the machine's parameters that the user changed
 * @param sizes sizes and Int inputs, by name
 * @param settings the other names that a program brings: trip counts, yields, the costs of externs
 */
public record Setup(
    String machine,
    @Nullable String machineText,
    Map<String, Double> parameters,
    Map<String, Long> sizes,
    Map<String, Double> settings,
    List<RuleFile> rules) {

  public static final Setup DEFAULT =
      new Setup("local", null, Map.of(), Map.of(), Map.of(), List.of());

  /** The user's own rules, whole, so that the workspace needs no other file for them. */
  public record RuleFile(String name, String text) {
    public RuleFile {
      requireNonNull(name, "a rule file has no name");
      requireNonNull(text, "a rule file has no text");
    }
  }

  public Setup {
    requireNonNull(machine, "there is no machine");
    parameters = sorted(parameters);
    sizes = sorted(sizes);
    settings = sorted(settings);
    rules = List.copyOf(rules);
  }

  /** Another machine, with its own parameters. */
  public Setup withMachine(String name, @Nullable String text) {
    return new Setup(name, text, Map.of(), sizes, settings, rules);
  }

  public Setup withParameter(String name, double value) {
    return new Setup(machine, machineText, with(parameters, name, value), sizes, settings, rules);
  }

  public Setup withSize(String name, long value) {
    return new Setup(machine, machineText, parameters, with(sizes, name, value), settings, rules);
  }

  public Setup withSetting(String name, double value) {
    return new Setup(machine, machineText, parameters, sizes, with(settings, name, value), rules);
  }

  public Setup withRules(List<RuleFile> changed) {
    return new Setup(machine, machineText, parameters, sizes, settings, changed);
  }

  /** In an order that is the same at each save. */
  static <V> Map<String, V> sorted(Map<String, V> map) {
    return Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(map)));
  }

  static <V> Map<String, V> with(Map<String, V> map, String name, V value) {
    Map<String, V> changed = new TreeMap<>(map);
    changed.put(name, value);
    return changed;
  }
}
