package fan.language.interpret;

import fan.language.data.Fault;
import fan.language.size.Size;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Header;
import fan.language.tree.Header.Extent;
import java.util.List;
import java.util.function.BiFunction;

/** One run of a program under its header, as {@link Header} describes it. */
final class Contracts {
  private final Expr.Contract contract;
  private final Header header;
  private final Environment scope;
  private final BiFunction<Expr, Environment, Value> evaluate;

  Contracts(
      Expr.Contract contract, Environment around, BiFunction<Expr, Environment, Value> evaluate) {
    this.contract = contract;
    this.header = contract.header();
    this.scope = new Environment(around);
    this.evaluate = evaluate;
  }

  static List<Value> outputsIn(Value result, Header header) {
    return header.outputs().size() == 1 ? List.of(result) : ((Value.Tuple) result).components();
  }

  Value run() {
    List<Value> inputs = header.inputs().stream().map(port -> valueOf(port.binder())).toList();
    meet(header.inputs(), inputs, header.inputSizes());
    Value result = evaluate.apply(contract.body(), scope);
    meet(header.outputs(), outputsIn(result, header), header.outputSizes());
    return result;
  }

  private void meet(List<Header.Port> ports, List<Value> values, List<Binder> sizes) {
    values.forEach(value -> Ragged.refuse(value, contract.span()));
    Measured measured = new Measured(ports, values);
    for (Binder size : sizes) {
      List<Extent> sources = header.sourcesOf(size);
      Extent source =
          sources.stream().filter(measured::isVisible).findFirst().orElse(sources.getFirst());
      long solved = numberFor(source.size().solve(size, Size.of(measured.of(source))));
      // No size is negative: the check below then names the input that is too short.
      scope.bind(size, new Value.Scalar(Math.max(0, solved)));
    }
    for (Extent extent : Header.extents(ports)) {
      if (measured.isVisible(extent) && measured.of(extent) != numberFor(extent.size())) {
        Binder port = ports.get(extent.port()).binder();
        String declared = extent.size().toString();
        if (extent.size().constant().isEmpty()) {
          declared += " = " + numberFor(extent.size());
        }
        throw Fault.DECLARED_SIZE.at(port.span(), port.name(), measured.of(extent), declared);
      }
    }
  }

  private long numberFor(Size size) {
    return size.substitute(variable -> Size.of(valueOf(variable).bits()))
        .constant()
        .orElseThrow(() -> Fault.OVERFLOW.at(contract.span()));
  }

  private Value valueOf(Binder variable) {
    return scope.lookUp(variable, contract.span(), evaluate);
  }

  private record Measured(List<Header.Port> ports, List<Value> values) {
    int of(Extent extent) {
      return shapeAround(extent).get(extent.axis());
    }

    boolean isVisible(Extent extent) {
      return !shapeAround(extent).subList(0, extent.axis()).contains(0);
    }

    private List<Integer> shapeAround(Extent extent) {
      return Values.leafShapes(values.get(extent.port()), ports.get(extent.port()).type())
          .get(extent.leaf());
    }
  }
}
