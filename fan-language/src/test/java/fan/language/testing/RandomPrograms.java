package fan.language.testing;

import static fan.language.tree.Type.Scalar.INT;
import static java.util.stream.Collectors.joining;

import fan.language.check.Checker;
import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.interpret.Interpreter;
import fan.language.source.FanException;
import fan.language.testing.Draft.Phrase;
import fan.language.tree.Header;
import fan.language.tree.Program;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Seeded random programs that are well typed, with inputs, for every module's property tests. */
public final class RandomPrograms {
  /** A program and small inputs. Some of these runs fail, as on an empty {@code reduce}. */
  public record Sample(long seed, String text, Program program, List<Data> inputs) {
    /** The same program with inputs of these sizes, such as a parallel run needs. */
    public Sample withSizes(int n, int m) {
      return new Sample(seed, text, program, inputsFor(program, n, m, dice(seed)));
    }

    /** What the interpreter gives, unless it reports an error. */
    public Optional<List<Data>> answer() {
      try {
        return Optional.of(Interpreter.run(program, inputs));
      } catch (FanException e) {
        return Optional.empty();
      }
    }

    @Override
    public String toString() {
      return "seed " + seed + "\n" + text + "inputs: " + Answers.show(inputs);
    }
  }

  private RandomPrograms() {}

  public static Sample generate(long seed) {
    Random random = dice(seed);
    String text = write(new Draft(random));
    Program program = Checker.program(text);
    int n = random.nextInt(12) == 0 ? 0 : 1 + random.nextInt(6);
    int m = random.nextInt(16) == 0 ? 0 : 1 + random.nextInt(4);
    return new Sample(seed, text, program, inputsFor(program, n, m, random));
  }

  /** Neighbouring seeds would give a plain Random much the same first numbers. */
  private static Random dice(long seed) {
    return new Random(new SplittableRandom(seed).nextLong());
  }

  private static String write(Draft draft) {
    String called = draft.oneIn(5) ? calledProgram(draft) : "";
    List<Phrase> inputs = declareInputs(draft);
    if (draft.oneIn(3)) {
      Sort sort = draft.flatSort();
      Phrase constant = new Phrase(draft.define("", new RandomValues(draft).of(sort, 2)), sort);
      draft.globals.add(constant);
      draft.visible.add(constant);
    }
    StringBuilder body = new StringBuilder();
    if (!called.isEmpty()) {
      body.append("  (ys, total) = called.step (xs, k);\n");
      draft.visible.add(new Phrase("total", Sort.of(INT)));
      draft.visible.add(new Phrase("ys", Sort.vector("n", Sort.of(INT))));
    }
    List<Phrase> outputs = new ArrayList<>();
    for (int left = draft.random.nextInt(5); left >= 0; left--) {
      Phrase value = new RandomArrays(draft).equation(draft.random.nextInt(5) / 2);
      Phrase named = new Phrase(draft.name(), value.sort());
      body.append("  ").append(named.text()).append(" = ").append(value.text()).append(";\n");
      draft.visible.add(named);
      if (left == 0 || !(named.sort() instanceof Sort.Many) || draft.oneIn(4)) {
        outputs.add(named);
      }
    }
    String header =
        "sample (in %s, out %s)\n"
            .formatted(ports(inputs, size -> size), ports(outputs, _ -> "size" + draft.name()));
    return called + header + body + where(draft);
  }

  private static List<Phrase> declareInputs(Draft draft) {
    List<Phrase> inputs = new ArrayList<>();
    inputs.add(new Phrase("xs", Sort.vector("n", Sort.of(INT))));
    inputs.add(new Phrase("k", Sort.of(INT)));
    Sort element = draft.flatSort();
    Sort other =
        switch (draft.random.nextInt(4)) {
          case 0 -> new Sort.Many(List.of("n", "m"), element);
          case 1 -> Sort.vector("n", Sort.vector("m", element));
          default -> Sort.vector("m", element);
        };
    inputs.add(new Phrase("zs", other));
    if (draft.oneIn(2)) {
      inputs.add(new Phrase("us", Sort.vector("n", draft.scalarSort())));
    }
    draft.globals.clear();
    draft.globals.addAll(inputs);
    draft.visible = new ArrayList<>(inputs);
    return inputs;
  }

  private static String calledProgram(Draft draft) {
    Sort whole = Sort.of(INT);
    draft.globals.addAll(
        List.of(new Phrase("xs", Sort.vector("n", whole)), new Phrase("k", whole)));
    draft.visible = new ArrayList<>(draft.globals);
    RandomValues values = new RandomValues(draft);
    return """
    called.step (in xs : Array n Int, k : Int, out ys : Array n Int, total : Int)
      ys = map %s (scanL %s xs);
      total = %s;
    """
            .formatted(
                values.function(List.of(whole), whole, 1),
                new RandomOperators(draft).on(whole),
                values.fromArray(whole, 1))
        + where(draft);
  }

  private static String ports(List<Phrase> ports, UnaryOperator<String> sizeName) {
    return ports.stream()
        .map(port -> port.text() + " : " + port.sort().declare(sizeName))
        .collect(joining(", "));
  }

  private static String where(Draft draft) {
    String text = draft.definitions.stream().map(each -> "    " + each + "\n").collect(joining());
    draft.definitions.clear();
    return text.isEmpty() ? "" : "  where\n" + text;
  }

  private static List<Data> inputsFor(Program program, int n, int m, Random random) {
    List<Data> inputs = new ArrayList<>();
    for (Header.Port port : program.header().inputs()) {
      List<Integer> shape =
          port.shape().sizesInside().stream()
              .map(size -> size.toString().equals("n") ? n : m)
              .toList();
      List<Tensor> leaves =
          port.type().leaves().stream().map(leaf -> tensor(leaf.scalar(), shape, random)).toList();
      inputs.add(new Data(port.type(), leaves));
    }
    return inputs;
  }

  private static Tensor tensor(Type.Scalar type, List<Integer> shape, Random random) {
    Tensor tensor = Tensor.allocate(type, shape);
    IntStream.range(0, tensor.count())
        .forEach(at -> {
          long small = random.nextInt(-3, 5);
          tensor.setBits(
              at,
              switch (type) {
                case INT, WORD -> small;
                case REAL -> Double.doubleToLongBits(small / 2.0);
                case BOOL -> small & 1;
              });
        });
    return tensor;
  }
}
