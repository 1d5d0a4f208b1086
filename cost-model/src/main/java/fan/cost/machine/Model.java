package fan.cost.machine;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** How a machine runs a plan, which settles its parameters and the unit of its costs. */
public enum Model {
  /** The paper's Table 1: processors with memories of their own. The unit is one operation. */
  MESSAGE_PASSING("message-passing", "operations"),
  /** The workbench's runtime: threads that share a memory. The unit is the second. */
  FORK_JOIN("fork-join", "seconds");

  private final String spelling;
  private final String unit;

  Model(String spelling, String unit) {
    this.spelling = spelling;
    this.unit = unit;
  }

  static Optional<Model> spelt(String spelling) {
    return Arrays.stream(values()).filter(model -> model.spelling.equals(spelling)).findFirst();
  }

  public String spelling() {
    return spelling;
  }

  /** {@code "operations"} or {@code "seconds"}. */
  public String unit() {
    return unit;
  }

  public List<Parameter> parameters() {
    return Arrays.stream(Parameter.values()).filter(each -> each.belongsTo(this)).toList();
  }

  public Optional<Parameter> parameter(String name) {
    return Parameter.spelt(name).filter(each -> each.belongsTo(this));
  }
}
