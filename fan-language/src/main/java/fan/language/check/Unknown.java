package fan.language.check;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A type that is not known yet, with the goals that wait to learn more of it. */
final class Unknown implements OpenType {
  private Kind kind;
  private int weight = 1;
  private @Nullable OpenType solution;
  private List<Runnable> waiting = new ArrayList<>();

  Unknown(Kind kind) {
    this.kind = kind;
  }

  static OpenType of(Kind kind) {
    var only = kind.onlyScalar();
    return only == null ? new Unknown(kind) : new OpenType.Scalar(only);
  }

  static OpenType any() {
    return new Unknown(Kind.ANY);
  }

  static OpenType data() {
    return new Unknown(Kind.DATA);
  }

  Kind kind() {
    return kind;
  }

  @Override
  public OpenType known() {
    OpenType type = this;
    while (type instanceof Unknown unknown && unknown.solution != null) {
      type = unknown.solution;
    }
    return type;
  }

  void set(Kind newKind, @Nullable OpenType newSolution) {
    kind = newKind;
    solution = newSolution;
  }

  void onChange(Runnable wake) {
    waiting.add(wake);
  }

  void changed() {
    List<Runnable> woken = waiting;
    waiting = new ArrayList<>();
    woken.forEach(Runnable::run);
  }

  /** How many unknowns this one stands for, at least. It only guides which of two is kept. */
  int weight() {
    return weight;
  }

  void addWeight(int more) {
    weight = Math.min(weight + more, Integer.MAX_VALUE / 2);
  }
}
