package fan.language.size;

import fan.language.source.Diagnostic;
import fan.language.tree.Binder;
import fan.language.tree.Program;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The sizes in a program in terms of those in its header, and the ones that cannot agree. */
public final class SizeInference {
  private final Map<Binder, Shape> shapes;
  private final List<Diagnostic> errors;

  SizeInference(Map<Binder, Shape> shapes, List<Diagnostic> errors) {
    this.shapes = shapes;
    this.errors = errors;
  }

  public static SizeInference of(Program program) {
    return new ShapeEvaluator().evaluate(program);
  }

  /** The shape of a variable that holds data; for one inside a function, that of its last call. */
  public Optional<Shape> shapeOf(Binder variable) {
    return Optional.ofNullable(shapes.get(variable));
  }

  /** One for each place where sizes are provably unequal. */
  public List<Diagnostic> errors() {
    return errors;
  }
}
