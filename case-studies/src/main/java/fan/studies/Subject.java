package fan.studies;

import fan.core.Gallery;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.data.Inputs;
import fan.cost.machine.Machine;
import fan.language.source.Source;
import fan.language.tree.Binder;
import fan.language.tree.Header;
import fan.language.tree.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program whose predictions are put to the test, with the sizes and inputs to do that at.
 *
 * @param usual the proportions of its sizes, and the values of its other Ints
 */
record Subject(String name, Source source, @Nullable Source script, Map<String, Long> usual) {
  /** The sizes are those at which the program as written is predicted to take this long. */
  private static final List<Double> SECONDS = List.of(1.5e-2, 3e-3, 5e-4);

  /**
   * The trips or calls of these depend on their inputs, so a prediction cannot find their sizes.
   */
  private static final Map<String, List<Long>> SIDES =
      Map.of(
          "jacobi",
          List.of(48L, 32L, 16L),
          "game-of-life",
          List.of(1024L, 512L, 256L),
          "queens",
          List.of(11L, 10L, 9L),
          "unbal",
          List.of(90L, 80L, 70L));

  private static final Path EXAMPLES = Path.of("case-studies", "examples");

  /** Neither the model nor the compiler was tuned to the programs here. */
  private static final Path HELD_OUT = Path.of("case-studies", "held-out");

  private static final long SIZE_UNIT = 8;
  private static final long USUAL_COUNT = 16;
  private static final double GROWTH = 1.1;
  private static final long LARGEST_SIZE = 1 << 25;
  private static final int DIAGONAL = 32;

  /** The gallery's studies, the examples, and the programs that are held out. */
  static List<Subject> all() throws IOException {
    List<Subject> all = new ArrayList<>();
    Gallery.studies()
        .forEach(s -> all.add(new Subject(s.name(), s.program(), s.script(), s.sizes())));
    for (Path folder : List.of(EXAMPLES, HELD_OUT)) {
      try (Stream<Path> files = Files.list(folder)) {
        files
            .filter(file -> file.toString().endsWith(".fan"))
            .sorted()
            .forEach(file -> all.add(read(file)));
      }
    }
    return all;
  }

  /** With the script of the same name, if one is beside it. */
  static Subject read(Path file) {
    String name = file.getFileName().toString().replaceFirst("\\.fan$", "");
    Path script = file.resolveSibling(name + ".script");
    return new Subject(
        name, Source.read(file), Files.exists(script) ? Source.read(script) : null, Map.of());
  }

  static boolean isHeldOut(String name) {
    return Files.exists(HELD_OUT.resolve(name + ".fan"));
  }

  /** The largest first, as it warms the JIT up soonest. */
  List<Map<String, Long>> sizes(Workbench workbench, Program program, Machine machine) {
    return SIDES.containsKey(name)
        ? SIDES.get(name).stream().map(side -> everySize(program, side)).toList()
        : SECONDS.stream().map(time -> sizesFor(time, workbench, program, machine)).toList();
  }

  private static Map<String, Long> everySize(Program program, long side) {
    Map<String, Long> sizes = new TreeMap<>();
    new Inputs(program.header()).sizeNames().forEach(size -> sizes.put(size, side));
    return sizes;
  }

  /** The arrays' sizes grow together from their usual proportions, but for the small ones. */
  private Map<String, Long> sizesFor(
      double seconds, Workbench workbench, Program program, Machine machine) {
    Header header = program.header();
    Map<String, Long> sizes = new TreeMap<>();
    new Inputs(header)
        .sizeNames()
        .forEach(size -> sizes.put(size, usual.getOrDefault(size, USUAL_COUNT)));
    List<String> ofArrays =
        Stream.concat(header.inputs().stream(), header.outputs().stream())
            .flatMap(port -> port.shape().sizesInside().stream())
            .flatMap(size -> size.variables().stream())
            .map(Binder::name)
            .toList();
    Map<String, Long> growing = new TreeMap<>(sizes);
    growing.keySet().removeIf(size -> !ofArrays.isEmpty() && !ofArrays.contains(size));
    long largest = growing.values().stream().reduce(1L, Math::max);
    growing.values().removeIf(share -> share < largest && share <= USUAL_COUNT);
    for (double size = SIZE_UNIT; size < LARGEST_SIZE; size *= GROWTH) {
      double units = size / largest / SIZE_UNIT;
      growing.forEach(
          (each, share) -> sizes.put(each, SIZE_UNIT * (long) Math.ceil(share * units)));
      if (workbench.cost(program, new Target(machine, sizes)).total().value() >= seconds) {
        break;
      }
    }
    return sizes;
  }

  /** Those that cannot be random. Life gets diagonal lines, which fade from their ends. */
  Inputs inputs(Program program, Map<String, Long> sizes) {
    Inputs inputs = new Inputs(program.header());
    if (name.equals("game-of-life")) {
      int side = Math.toIntExact(sizes.getOrDefault("n", 0L));
      inputs.put("x", IntStream.range(0, side).mapToObj(i -> row(i, side)).toList().toString());
    }
    return inputs;
  }

  private static List<Boolean> row(int row, int side) {
    int place = row % (2 * DIAGONAL);
    return IntStream.range(0, side)
        .mapToObj(column -> place < DIAGONAL && column % (2 * DIAGONAL) == place)
        .toList();
  }
}
