package fan.cost.profile;

import fan.cost.Estimate;
import fan.language.tree.Binding;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The equations of an entry program, numbered, on whose behalf all work is done. */
public final class Equations {
  private final List<Estimate.Equation> listed;
  private final IdentityHashMap<Binding, Integer> numbers = new IdentityHashMap<>();

  public Equations(Estimate estimate) {
    this.listed = estimate.equations();
    listed.forEach(equation -> numbers.put(equation.binding(), numbers.size()));
  }

  public int count() {
    return listed.size();
  }

  /** What belongs to no equation, such as storing the outputs, goes to the last one. */
  public int numberOf(@Nullable Binding binding) {
    return numbers.getOrDefault(binding, count() - 1);
  }

  public String name(int equation) {
    return listed.get(equation).name();
  }

  public Binding binding(int equation) {
    return listed.get(equation).binding();
  }
}
