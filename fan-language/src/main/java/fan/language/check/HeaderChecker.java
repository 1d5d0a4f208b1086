package fan.language.check;

import fan.language.size.Shape;
import fan.language.size.Size;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import fan.language.syntax.TypeTerm;
import fan.language.tree.Binder;
import fan.language.tree.Header;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a header: the types of its ports, and the order in which its sizes can be found. */
final class HeaderChecker {
  /** An input or an output. */
  record Port(Local local, Shape shape) {}

  private final Solver solver;
  private final Declaration.Program program;
  private final Map<String, Local> inputsByName = new HashMap<>();
  private final Map<String, Binder> sizes = new LinkedHashMap<>();
  private final List<Port> inputs;
  private final List<Port> outputs;
  private final List<Binder> inputSizes;
  private final List<Binder> outputSizes;

  HeaderChecker(Solver solver, Declaration.Program program, Type.@Nullable Scalar openScalar) {
    this.solver = solver;
    this.program = program;
    DeclaredTypes types = new DeclaredTypes(solver, openScalar);
    List<Local> given = locals(program.inputs(), types);
    given.forEach(input -> inputsByName.putIfAbsent(input.name(), input));
    inputs = ports(program.inputs(), given);
    inputSizes = inSolvingOrder(List.copyOf(sizes.values()), inputs);
    outputs = ports(program.outputs(), locals(program.outputs(), types));
    outputSizes =
        inSolvingOrder(
            sizes.values().stream().filter(s -> !inputSizes.contains(s)).toList(), outputs);
  }

  List<Local> inputs() {
    return inputs.stream().map(Port::local).toList();
  }

  List<Local> outputs() {
    return outputs.stream().map(Port::local).toList();
  }

  List<Binder> inputSizes() {
    return inputSizes;
  }

  List<Binder> outputSizes() {
    return outputSizes;
  }

  Header build() {
    return new Header(
        program.name().text(), build(inputs), build(outputs), inputSizes, outputSizes, program);
  }

  private static List<Header.Port> build(List<Port> ports) {
    return ports.stream()
        .map(port -> new Header.Port(port.local().binder(), port.shape()))
        .toList();
  }

  private static List<Local> locals(List<Declaration.Ports> groups, DeclaredTypes types) {
    List<Local> locals = new ArrayList<>();
    for (Declaration.Ports group : groups) {
      for (Target.Name name : group.names()) {
        locals.add(new Local(name.text(), types.data(group.type()), name.span()));
      }
    }
    return locals;
  }

  private List<Port> ports(List<Declaration.Ports> groups, List<Local> locals) {
    List<Port> ports = new ArrayList<>();
    for (Declaration.Ports group : groups) {
      Shape shape = shape(group.type());
      group.names().forEach(_ -> ports.add(new Port(locals.get(ports.size()), shape)));
    }
    return ports;
  }

  private Shape shape(TypeTerm type) {
    return switch (type) {
      case TypeTerm.Named _, TypeTerm.Function _ -> Shape.Scalar.UNKNOWN;
      case TypeTerm.Tuple tuple ->
          new Shape.Tuple(tuple.components().stream().map(this::shape).toList());
      case TypeTerm.Array array ->
          new Shape.Array(array.sizes().stream().map(this::size).toList(), shape(array.element()));
    };
  }

  private Size size(Term term) {
    return new DeclaredSizes(solver, name -> variable(name.text(), name.span())).read(term);
  }

  private Binder variable(String name, Span span) {
    Local input = inputsByName.get(name);
    if (input == null) {
      return sizes.computeIfAbsent(name, _ -> Binder.named(name, Type.Scalar.INT, span));
    }
    if (!Unifier.unify(input.type(), OpenType.Scalar.INT)) {
      solver.error(
          span,
          "the size `%s` is named like an input that is %s; make that an Int, or rename one"
              .formatted(name, TypeWords.describe(input.type())));
    }
    return input.binder();
  }

  /** Each size must follow from one dimension, given those before it. */
  private List<Binder> inSolvingOrder(List<Binder> named, List<Port> ports) {
    List<Size> dimensions = ports.stream().flatMap(p -> p.shape().sizesInside().stream()).toList();
    List<Binder> open = new ArrayList<>(named);
    List<Binder> ordered = new ArrayList<>();
    while (!open.isEmpty()) {
      Optional<Binder> next =
          open.stream()
              .filter(size -> dimensions.stream().anyMatch(each -> gives(each, size, open)))
              .findFirst();
      Binder size = next.orElse(open.getFirst());
      if (next.isEmpty()) {
        solver.error(
            size.span(),
            "no array tells the size `%s`; add the input `%s : Int`, or use it alone as a size"
                .formatted(size, size));
      }
      ordered.add(size);
      open.remove(size);
    }
    return ordered;
  }

  private static boolean gives(Size dimension, Binder size, List<Binder> open) {
    return dimension.isLinearIn(size)
        && dimension.variables().stream().allMatch(v -> v.equals(size) || !open.contains(v));
  }
}
