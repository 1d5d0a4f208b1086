package fan.core.data;

import static java.util.stream.Collectors.joining;

import fan.language.data.Data;
import fan.language.data.Fault;
import fan.language.data.Tensor;
import fan.language.size.Size;
import fan.language.source.FanException;
import fan.language.source.Spelling;
import fan.language.tree.Binder;
import fan.language.tree.Header;
import fan.language.tree.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Gathers a program's inputs by name, finds the sizes that they give, and makes up the rest. */
public final class Inputs {
  private static final int LARGEST_RANDOM_INT = 100;

  private final Header header;
  private final Map<String, Type> types = new LinkedHashMap<>();
  private final Map<String, Data> given = new HashMap<>();
  private final Map<String, NpyRows> onDisk = new HashMap<>();

  /** From all of them, in the header's order. */
  public static Inputs of(Header header, List<Data> values) {
    Inputs inputs = new Inputs(header);
    for (int each = 0; each < values.size(); each++) {
      inputs.given.put(header.inputs().get(each).name(), values.get(each));
    }
    return inputs;
  }

  public Inputs(Header header) {
    this.header = header;
    header.inputs().forEach(port -> types.put(port.name(), port.type()));
  }

  /** Reads a JSON literal, a data file, or one column of a table ({@code t.csv:price}). */
  public void put(String name, String literalOrPath) {
    Type type = types.get(name);
    if (type == null) {
      String hint = Spelling.hint(name, types.keySet());
      throw new FanException(
          null,
          "`%s` has no input `%s`%s"
              .formatted(
                  header.name(),
                  name,
                  hint.isEmpty() && !types.isEmpty()
                      ? "; its inputs are " + String.join(", ", types.keySet())
                      : hint));
    }
    given.put(name, DataFiles.literalOrFile(name, literalOrPath, type));
    onDisk.remove(name);
  }

  /**
   * For a cluster: as {@link #put}, but of an array in a {@code .npy} file only the sizes are read.
   * Among the complete inputs it then has no rows.
   */
  public void leaveOnDisk(String name, String literalOrPath) {
    Type type = types.get(name);
    NpyRows file = type == null ? null : NpyRows.open(literalOrPath, type).orElse(null);
    if (type == null || file == null) {
      put(name, literalOrPath);
    } else {
      given.put(name, file.withoutRows(type));
      onDisk.put(name, file);
    }
  }

  /** By name. */
  public Map<String, NpyRows> onDisk() {
    return Map.copyOf(onDisk);
  }

  /** Reads a JSON object, or a table whose columns are named after inputs. */
  public void putAll(Path file) {
    Map<String, Data> read = DataFiles.readNamed(file, types);
    given.putAll(read);
    onDisk.keySet().removeAll(read.keySet());
  }

  /** The inputs that have not been given. */
  public List<Header.Port> missing() {
    return header.inputs().stream().filter(port -> !given.containsKey(port.name())).toList();
  }

  /** The names that can be given a size: the header's sizes, and its Int inputs. */
  public List<String> sizeNames() {
    Stream<Binder> counts =
        header.inputs().stream().map(Header.Port::binder).filter(b -> b.type() == Type.Scalar.INT);
    return Stream.concat(header.inputSizes().stream(), counts).map(Binder::name).toList();
  }

  /** The sizes that the inputs so far determine. */
  public Map<String, Long> sizes() {
    return sizes(Map.of());
  }

  /** The same, with those of {@code others} that the inputs leave open. */
  public Map<String, Long> sizes(Map<String, Long> others) {
    Map<String, Long> sizes = new LinkedHashMap<>(others);
    for (Header.Port port : header.inputs()) {
      Data data = given.get(port.name());
      if (data != null && port.type() == Type.Scalar.INT) {
        sizes.put(port.name(), data.leaves().getFirst().bits(0));
      }
    }
    for (Binder size : header.inputSizes()) {
      header.sourcesOf(size).stream()
          .flatMapToLong(extent -> solve(extent, size, sizes).stream())
          .findFirst()
          .ifPresent(value -> sizes.put(size.name(), value));
    }
    return sizes;
  }

  private OptionalLong solve(Header.Extent extent, Binder size, Map<String, Long> known) {
    String name = header.inputs().get(extent.port()).name();
    Data data = given.get(name);
    if (data == null) {
      return OptionalLong.empty();
    }
    NpyRows file = onDisk.get(name);
    List<Integer> shape = file == null ? data.leaves().get(extent.leaf()).shape() : file.shape();
    return isHidden(shape, extent.axis())
        ? OptionalLong.empty()
        : evaluate(extent.size().solve(size, Size.of(shape.get(extent.axis()))), known);
  }

  /** Text cannot show a size inside an empty list, so its reader left a zero there. */
  private static boolean isHidden(List<Integer> shape, int axis) {
    return shape.get(axis) == 0 && shape.subList(0, axis).contains(0);
  }

  private static OptionalLong evaluate(Size size, Map<String, Long> known) {
    return size.substitute(
            name -> {
              Long value = known.get(name.name());
              return value == null ? Size.of(name) : Size.of(value);
            })
        .constant();
  }

  /** Every input, in the header's order; it is an error if one has not been given. */
  public List<Data> complete() {
    List<Header.Port> missing = missing();
    if (!missing.isEmpty()) {
      throw new FanException(
          missing.getFirst().binder().span(),
          "no value was given for %s; give one as `--in %s=VALUE`, with a JSON literal or a file"
              .formatted(
                  missing.stream().map(port -> "`" + port.name() + "`").collect(joining(", ")),
                  missing.getFirst().name()));
    }
    return completeRandomly(Map.of(), 0);
  }

  /**
   * Every input, with seeded random values for those not given: Reals in [0, 1), Ints from -100 to
   * 100, any Words and Bools. An Int input that has a size's name has that value.
   */
  public List<Data> completeRandomly(Map<String, Long> otherSizes, long seed) {
    Map<String, Long> sizes = sizes(otherSizes);
    SplittableRandom random = new SplittableRandom(seed);
    List<Data> inputs = new ArrayList<>();
    for (Header.Port port : header.inputs()) {
      Data data = given.get(port.name());
      inputs.add(data == null ? invent(port, sizes, random) : revealHidden(port, data, sizes));
    }
    return inputs;
  }

  /** The declared size of each dimension of each leaf. */
  private static List<List<Size>> dimensions(Header.Port port) {
    List<List<Size>> leaves = new ArrayList<>();
    List<Header.Extent> extents = Header.extents(List.of(port));
    List<Size> around = List.of();
    for (int leaf = 0; leaf < port.type().leaves().size(); leaf++) {
      // An extent is listed only at the first leaf under it, and holds for the next ones too.
      List<Size> sizes = new ArrayList<>(around);
      for (Header.Extent extent : extents) {
        if (extent.leaf() == leaf) {
          sizes.subList(extent.axis(), sizes.size()).clear();
          sizes.add(extent.size());
        }
      }
      around = sizes.subList(0, port.type().leaves().get(leaf).rank());
      leaves.add(around);
    }
    return leaves;
  }

  private static Data revealHidden(Header.Port port, Data data, Map<String, Long> sizes) {
    List<List<Size>> declared = dimensions(port);
    List<Tensor> leaves = new ArrayList<>();
    for (Tensor leaf : data.leaves()) {
      List<Integer> shape = new ArrayList<>(leaf.shape());
      for (int axis = 0; axis < shape.size(); axis++) {
        if (isHidden(leaf.shape(), axis)) {
          long size = evaluate(declared.get(leaves.size()).get(axis), sizes).orElse(0);
          shape.set(axis, Math.clamp(size, 0, Integer.MAX_VALUE));
        }
      }
      leaves.add(new Tensor(leaf.scalar(), shape, leaf.elements()));
    }
    return new Data(data.type(), leaves);
  }

  private static Data invent(Header.Port port, Map<String, Long> sizes, SplittableRandom random) {
    Long named = sizes.get(port.name());
    if (named != null && port.type() == Type.Scalar.INT) {
      return new Data(
          port.type(), List.of(new Tensor(Type.Scalar.INT, List.of(), new long[] {named})));
    }
    List<Tensor> leaves = new ArrayList<>();
    for (List<Size> declared : dimensions(port)) {
      Type.Scalar scalar = port.type().leaves().get(leaves.size()).scalar();
      Tensor tensor = Tensor.allocate(scalar, shapeOf(port, declared, sizes));
      int count = tensor.count();
      for (int at = 0; at < count; at++) {
        tensor.setBits(
            at,
            switch (scalar) {
              case INT -> random.nextLong(-LARGEST_RANDOM_INT, LARGEST_RANDOM_INT + 1L);
              case WORD -> random.nextLong();
              case REAL -> Double.doubleToRawLongBits(random.nextDouble());
              case BOOL -> random.nextLong(2);
            });
      }
      leaves.add(tensor);
    }
    return new Data(port.type(), leaves);
  }

  private static List<Integer> shapeOf(
      Header.Port port, List<Size> declared, Map<String, Long> sizes) {
    List<Integer> shape = new ArrayList<>();
    double count = 1;
    for (Size size : declared) {
      long value =
          evaluate(size, sizes)
              .orElseThrow(() ->
                  new FanException(
                      port.binder().span(),
                      "a random `%s` needs the size %s; give it".formatted(port.name(), size)));
      count *= (double) Math.max(1, value);
      if (value < 0) {
        throw Fault.NEGATIVE_SIZE.at(port.binder().span(), value);
      }
      if (count > Integer.MAX_VALUE - 8) {
        throw Fault.TOO_LARGE.at(port.binder().span());
      }
      shape.add((int) value);
    }
    return shape;
  }
}
