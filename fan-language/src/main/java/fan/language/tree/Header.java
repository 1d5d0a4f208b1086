package fan.language.tree;

import fan.language.size.Shape;
import fan.language.size.Size;
import fan.language.syntax.Declaration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What a program declares of its inputs and outputs.
 *
 * <p>On entry {@code inputSizes} are found in order, then every extent of the inputs is checked; on
 * exit likewise {@code outputSizes}, which the body cannot see, and the outputs. A dimension inside
 * an empty one is <em>hidden</em>: it is not checked, and gives a size only if no other does.
 *
 * @param written the program as the user wrote it, for the printer
 */
public record Header(
    String name,
    List<Port> inputs,
    List<Port> outputs,
    List<Binder> inputSizes,
    List<Binder> outputSizes,
    Declaration.Program written) {

  /**
   * An input, with the variable that the program's lambda binds, or an output. An output's value is
   * a component of the body's result; its binder gives it a name and a type, and is bound nowhere.
   */
  public record Port(Binder binder, Shape shape) {
    public String name() {
      return binder.name();
    }

    public Type type() {
      return binder.type();
    }
  }

  /**
   * The claim that one dimension of a port has this size.
   *
   * @param port a position in the list of inputs, or of outputs
   * @param leaf a position in the {@link Type#leaves} of the port's type
   * @param axis a dimension of that leaf, from the outermost
   */
  public record Extent(int port, int leaf, int axis, Size size) {}

  public Header {
    inputs = List.copyOf(inputs);
    outputs = List.copyOf(outputs);
    inputSizes = List.copyOf(inputSizes);
    outputSizes = List.copyOf(outputSizes);
  }

  /** Every declared dimension of these ports, outer ones before those inside them. */
  public static List<Extent> extents(List<Port> ports) {
    List<Extent> extents = new ArrayList<>();
    for (int port = 0; port < ports.size(); port++) {
      addExtents(ports.get(port).shape(), port, 0, 0, extents);
    }
    return extents;
  }

  private static int addExtents(Shape shape, int port, int leaf, int axis, List<Extent> extents) {
    return switch (shape) {
      case Shape.Scalar _ -> leaf + 1;
      case Shape.Tuple tuple -> {
        int next = leaf;
        for (Shape component : tuple.components()) {
          next = addExtents(component, port, next, axis, extents);
        }
        yield next;
      }
      case Shape.Array array -> {
        for (int each = 0; each < array.sizes().size(); each++) {
          extents.add(new Extent(port, leaf, axis + each, array.sizes().get(each)));
        }
        yield addExtents(array.element(), port, leaf, axis + array.sizes().size(), extents);
      }
    };
  }

  /**
   * The extents that can give a size, once the sizes before it are known, through {@link
   * Size#solve}. Take the first that is not hidden, or else the first.
   */
  public List<Extent> sourcesOf(Binder size) {
    boolean input = inputSizes.contains(size);
    List<Binder> order = input ? inputSizes : outputSizes;
    List<Binder> later = order.subList(order.indexOf(size) + 1, order.size());
    return extents(input ? inputs : outputs).stream()
        .filter(extent -> extent.size().isLinearIn(size))
        .filter(extent -> later.stream().noneMatch(extent.size().variables()::contains))
        .toList();
  }

  Header rename(UnaryOperator<Binder> renaming) {
    UnaryOperator<Port> renamePort =
        port ->
            new Port(
                renaming.apply(port.binder()),
                port.shape().substitute(size -> Size.of(renaming.apply(size))));
    return new Header(
        name,
        inputs.stream().map(renamePort).toList(),
        outputs.stream().map(renamePort).toList(),
        inputSizes.stream().map(renaming).toList(),
        outputSizes.stream().map(renaming).toList(),
        written);
  }
}
