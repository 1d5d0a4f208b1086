package fan.runtime.export;

import static java.util.stream.Collectors.joining;

import fan.language.data.Data;
import fan.language.source.FanException;
import fan.language.tree.Header;
import fan.language.tree.Type;
import fan.runtime.Slabs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the callers of an exported class see: a program's header in Java's types. */
@SuppressWarnings("InlineFormatString") // The templates would swamp the methods.
final class TypedMethods {
  /** A method takes 255 words, and a long or a double is two. */
  private static final int MOST_VARIABLES = 126;

  /** The methods' own variables, and what a record's component may not be called. */
  private static final String RESERVED =
      "pool worker slabs clone finalize getClass hashCode notify notifyAll toString wait";

  private static final String METHODS =
      """
      /** Runs the program on all processors. */
      public static %1$s run(%2$s) {
        return execute(%3$sFAST.worker(Runtime.getRuntime().availableProcessors()));
      }

      /** Runs it on as many threads as the pool has, of which the calling thread is one. */
      public static %1$s run(%4$sForkJoinPool pool) {
        return execute(%3$sFAST.worker(pool));
      }

      private static %1$s execute(%4$sWorker worker) {
        List<Slab> slabs = List.of(%5$s);
      %6$s  slabs = compute(slabs, worker);
        return %7$s;
      }
      """;

  private static final String SAME_SIZES =
      """

      private static void requireSameSizes(List<Slab> slabs, int second, int axes, String names) {
        if (!slabs.get(second - 1).shape().subList(0, axes)
            .equals(slabs.get(second).shape().subList(0, axes))) {
          throw new IllegalArgumentException(names + " are parts of one array, but differ in size");
        }
      }
      """;

  private static final String GRID =
      """

      /** An array of two or more dimensions, in row-major order. The elements are not copied. */
      public record %1$s(%2$s[] elements, int... shape) {
        public %1$s {
          if (Arrays.stream(shape).anyMatch(size -> size < 0)
              || Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b) != elements.length) {
            throw new IllegalArgumentException(
                elements.length + " elements do not have the shape " + Arrays.toString(shape));
          }
        }

        /** Copies rows of one length. */
        public static %1$s of(%2$s[]... rows) {
          int width = rows.length == 0 ? 0 : rows[0].length;
          %2$s[] elements = new %2$s[Math.multiplyExact(rows.length, width)];
          for (int row = 0; row < rows.length; row++) {
            if (rows[row].length != width) {
              throw new IllegalArgumentException("row " + row + " is not as long as the first");
            }
            System.arraycopy(rows[row], 0, elements, row * width, width);
          }
          return new %1$s(elements, rows.length, width);
        }

        /** A copy of the elements that have this first index. */
        public %2$s[] row(int index) {
          int width = elements.length / Math.max(1, shape[0]);
          int from = Objects.checkIndex(index, shape[0]) * width;
          return Arrays.copyOfRange(elements, from, from + width);
        }

        private static %1$s from(Slab slab) {
          return new %1$s((%2$s[]) slab.elements(), slab.shape().stream().mapToInt(n -> n).toArray());
        }

        private Slab slab(String name, int rank) {
          if (shape.length != rank) {
            throw new IllegalArgumentException(name + " needs a shape of " + rank + " sizes");
          }
          return new Slab(elements, Arrays.stream(shape).boxed().toList());
        }
      }
      """;

  /**
   * One scalar position of a port.
   *
   * @param shared how many of its first sizes are also those of the variable before it
   */
  private record Variable(String name, Type.Leaf leaf, int shared) {
    String primitive() {
      return Slabs.primitive(leaf.scalar()).getName();
    }

    String type() {
      return switch (leaf.rank()) {
        case 0 -> primitive();
        case 1 -> primitive() + "[]";
        default -> JavaText.className(primitive()) + "Grid";
      };
    }

    String toSlab() {
      return switch (leaf.rank()) {
        case 0 -> "new Slab(new %s[] {%s}, List.of())".formatted(primitive(), name);
        case 1 -> "new Slab(%1$s, List.of(%1$s.length))".formatted(name);
        default -> "%s.slab(%s, %s)".formatted(name, JavaText.string(name), leaf.rank());
      };
    }

    String fromSlab(int position) {
      return switch (leaf.rank()) {
        case 0 -> "((%s[]) slabs.get(%s).elements())[0]".formatted(primitive(), position);
        case 1 -> "(%s) slabs.get(%s).elements()".formatted(type(), position);
        default -> "%s.from(slabs.get(%s))".formatted(type(), position);
      };
    }
  }

  private final List<Variable> inputs;
  private final List<Variable> outputs;

  TypedMethods(Header header) {
    this.inputs = variables(header.inputs());
    this.outputs = variables(header.outputs());
  }

  /** A port with tuples in it is a variable for each component: {@code p1}, {@code p2}. */
  private static List<Variable> variables(List<Header.Port> ports) {
    Set<String> taken = new HashSet<>(List.of(RESERVED.split(" ", -1)));
    List<Variable> variables = new ArrayList<>();
    for (Header.Port port : ports) {
      List<Type.Leaf> leaves = port.type().leaves();
      List<Integer> shared = Data.sharedAxes(port.type());
      for (int each = 0; each < leaves.size(); each++) {
        String name = JavaText.variable(port.name() + (leaves.size() == 1 ? "" : each + 1), taken);
        variables.add(new Variable(name, leaves.get(each), shared.get(each)));
      }
      if (variables.size() > MOST_VARIABLES) {
        throw new FanException(
            port.binder().span(),
            "a Java method or record holds at most %d values; put some of them into an array"
                .formatted(MOST_VARIABLES));
      }
    }
    return variables;
  }

  String text() {
    boolean several = outputs.size() > 1;
    List<String> results =
        IntStream.range(0, outputs.size()).mapToObj(i -> outputs.get(i).fromSlab(i)).toList();
    String checks = sizeChecks();
    String record =
        "/** The program's outputs. */\npublic record Result(%s) {}\n\n"
            .formatted(declared(outputs));
    return (several ? record : "")
        + METHODS.formatted(
            several ? "Result" : outputs.getFirst().type(),
            declared(inputs),
            inputs.stream().map(input -> input.name() + ", ").collect(joining()),
            inputs.isEmpty() ? "" : declared(inputs) + ", ",
            listed(inputs.stream().map(Variable::toSlab).toList()),
            checks,
            several ? "new Result(" + listed(results) + ")" : results.getFirst())
        + (checks.isEmpty() ? "" : SAME_SIZES)
        + Stream.concat(inputs.stream(), outputs.stream())
            .filter(variable -> variable.leaf().rank() > 1)
            .map(variable -> GRID.formatted(variable.type(), variable.primitive()))
            .distinct()
            .collect(joining());
  }

  private String sizeChecks() {
    StringBuilder checks = new StringBuilder();
    for (int each = 1; each < inputs.size(); each++) {
      Variable input = inputs.get(each);
      if (input.shared() > 0) {
        String names = JavaText.string(inputs.get(each - 1).name() + " and " + input.name());
        checks.append(
            "  requireSameSizes(slabs, %s, %s, %s);\n".formatted(each, input.shared(), names));
      }
    }
    return checks.toString();
  }

  private static String declared(List<Variable> variables) {
    return variables.stream().map(each -> each.type() + " " + each.name()).collect(joining(", "));
  }

  /** Several arguments get a line each. */
  static String listed(List<String> arguments) {
    return arguments.size() < 2
        ? String.join("", arguments)
        : arguments.stream().map(each -> "\n      " + each).collect(joining(","));
  }
}
