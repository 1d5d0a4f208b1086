package fan.plan;

import fan.language.size.Shape;
import fan.language.size.Size;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Header;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plans a program under its header: the sizes and checks on entry, the body, those on exit. */
final class HeaderSteps {
  private final Evaluator evaluator;

  HeaderSteps(Evaluator evaluator) {
    this.evaluator = evaluator;
  }

  /** The entry's inputs, whose values are added to {@code parameters}. */
  static List<Known> inputs(Header header, List<Value> parameters) {
    List<Known> inputs = new ArrayList<>();
    for (Header.Port port : header.inputs()) {
      Shape shape =
          port.type() == Type.Scalar.INT ? new Shape.Scalar(Size.of(port.binder())) : port.shape();
      List<Value> values = Shapes.values(port.type(), shape);
      parameters.addAll(values);
      inputs.add(Known.of(port.type(), values));
    }
    return inputs;
  }

  Known plan(Expr.Contract contract, Frame around, boolean entry) {
    Header header = contract.header();
    Map<Binder, Value> known = new LinkedHashMap<>();
    List<List<Value>> inputs = new ArrayList<>();
    for (Header.Port port : header.inputs()) {
      Expr input = new Expr.Variable(port.binder(), contract.span());
      inputs.add(evaluator.functions.flatten(evaluator.evaluate(input, around), input));
      if (port.type() == Type.Scalar.INT) {
        known.put(port.binder(), inputs.getLast().getFirst());
      }
    }
    Map<Binder, Value> given = new LinkedHashMap<>(known);
    Frame frame = new Frame(around);
    Origin origin = evaluator.origin(contract);
    List<Value> sizes = new ArrayList<>();
    for (Binder name : header.inputSizes()) {
      Size size =
          entry && origin.equation() == null ? Size.of(name) : solve(header, name, inputs, known);
      sizes.add(Value.of(Type.Scalar.INT, new Shape.Scalar(size)));
      known.put(name, sizes.getLast());
      frame.bind(name, new Known.One(sizes.getLast()));
    }
    evaluator.add(new Step.Sizes(sizes, header, true, inputs, given, origin));
    Known result = evaluator.evaluate(contract.body(), frame);
    checkOutputs(header, result, known, origin);
    return result;
  }

  /** A called program's size, in terms of its caller's. */
  private Size solve(
      Header header, Binder name, List<List<Value>> inputs, Map<Binder, Value> known) {
    Header.Extent source = header.sourcesOf(name).getFirst();
    Shape actual = Shapes.of(header.inputs().get(source.port()).type(), inputs.get(source.port()));
    Header.Port measured = new Header.Port(header.inputs().get(source.port()).binder(), actual);
    Size extent =
        Header.extents(List.of(measured)).stream()
            .filter(each -> each.leaf() == source.leaf() && each.axis() == source.axis())
            .findFirst()
            .orElseThrow()
            .size();
    Size declared =
        source
            .size()
            .substitute(each -> each.equals(name) ? Size.of(name) : valueOf(known.get(each)));
    return declared.isLinearIn(name) ? declared.solve(name, extent) : evaluator.shapes.unknown();
  }

  private Size valueOf(@Nullable Value number) {
    return number != null && number.shape() instanceof Shape.Scalar(Size value) && value != null
        ? value
        : evaluator.shapes.unknown();
  }

  private void checkOutputs(Header header, Known result, Map<Binder, Value> known, Origin origin) {
    List<Known> outputs =
        header.outputs().size() == 1 ? List.of(result) : ((Known.Group) result).components();
    List<List<Value>> ports = new ArrayList<>();
    for (int i = 0; i < outputs.size(); i++) {
      Type type = header.outputs().get(i).type();
      ports.add(evaluator.functions.flatten(outputs.get(i), type, origin.expr()));
    }
    if (ports.stream().flatMap(List::stream).anyMatch(Value::isArray)) {
      List<Value> sizes =
          header.outputSizes().stream()
              .map(_ -> Value.of(Type.Scalar.INT, Shape.Scalar.UNKNOWN))
              .toList();
      evaluator.add(new Step.Sizes(sizes, header, false, ports, known, origin));
    }
  }
}
