package fan.cost.machine;

import fan.cost.formula.Numbers;
import fan.cost.formula.Quantity;
import fan.language.source.FanException;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A machine to cost for.
 *
 * @param description a line for the user, which says where the figures come from
 * @param parameters a value for each of the model's parameters; one left out gets its typical value
 * @param settings values given for names that a program brings: trip counts, yields, {@code t_f}
 */
public record Machine(
    String name,
    String description,
    Model model,
    Map<Parameter, Double> parameters,
    Map<String, Double> settings) {

  public Machine {
    Map<Parameter, Double> all = new EnumMap<>(Parameter.class);
    for (Parameter each : model.parameters()) {
      all.put(each, parameters.getOrDefault(each, each.typical()));
    }
    parameters = Collections.unmodifiableMap(all);
    settings = Collections.unmodifiableMap(new TreeMap<>(settings));
  }

  public double get(Parameter parameter) {
    Double value = parameters.get(parameter);
    if (value == null) {
      throw new IllegalArgumentException(model + " has no parameter " + parameter);
    }
    return value;
  }

  /** A parameter's symbol with its value. */
  public Quantity quantity(Parameter parameter) {
    return Quantity.of(parameter.symbol(), get(parameter));
  }

  /**
   * What {@code --set name=value} does. A name that is not a parameter is kept for the program, and
   * {@link fan.cost.CostModel#checkNames} says whether the program has it.
   *
   * @throws FanException if the value makes no sense
   */
  public Machine with(String setting, double value) {
    Optional<Parameter> parameter = model.parameter(setting);
    if (parameter.isPresent()) {
      return with(parameter.get(), value);
    }
    if (!Double.isFinite(value) || value < 0) {
      throw refusal("`" + setting + "` must be a number, 0 or more", value);
    }
    Map<String, Double> changed = new TreeMap<>(settings);
    changed.put(setting, value);
    return new Machine(name, description, model, parameters, changed);
  }

  public Machine with(Map<String, Double> values) {
    Machine changed = this;
    for (var each : values.entrySet()) {
      changed = changed.with(each.getKey(), each.getValue());
    }
    return changed;
  }

  public Machine with(Parameter parameter, double value) {
    String objection = parameter.objectionTo(value);
    if (objection != null) {
      throw refusal(objection, value);
    }
    Map<Parameter, Double> changed = new EnumMap<>(parameters);
    changed.put(parameter, value);
    return new Machine(name, description, model, changed, settings);
  }

  private static FanException refusal(String objection, double value) {
    return new FanException(null, objection + ", not " + Numbers.format(value));
  }

  /** Whether its costs are times that a run can be set beside. */
  public boolean predictsSeconds() {
    return model == Model.FORK_JOIN;
  }

  /** What one unit of its costs is in seconds, or 0 if nobody has measured that. */
  public double secondsInAUnit() {
    return predictsSeconds() ? 1 : get(Parameter.UNIT);
  }

  /** A cost in this machine's unit: {@code 1309}, or {@code 1.31 ms}. */
  public String format(double cost) {
    return predictsSeconds() ? Numbers.formatSeconds(cost) : Numbers.format(cost);
  }
}
