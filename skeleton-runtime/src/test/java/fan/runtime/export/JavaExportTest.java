package fan.runtime.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import fan.language.check.Checker;
import fan.language.check.ClassPath;
import fan.language.data.Data;
import fan.language.interpret.Interpreter;
import fan.language.laws.Laws;
import fan.language.laws.Prover;
import fan.language.source.Diagnostic;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.testing.Answers;
import fan.language.testing.Cases;
import fan.language.tree.Program;
import fan.language.tree.Type;
import fan.runtime.Executable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class JavaExportTest {
  private static final Laws LAWS = new Prover();
  private static final String[] WITH_LANES = {"--add-modules", "jdk.incubator.vector"};

  @TempDir Path folder;

  private static JavaExport export(Program program, boolean lanes) {
    return new JavaExport(program, program, LAWS, lanes);
  }

  private ExportedClasses compiled(Program program, boolean lanes) throws IOException {
    String source = export(program, lanes).text(null, "Exported", "");
    return new ExportedClasses(
        folder,
        Map.of("Exported", source),
        lanes ? WITH_LANES : new String[] {"-Xlint:all,-cast,-static", "-Werror"});
  }

  @TestFactory
  Stream<DynamicTest> conformanceCasesGiveTheirAnswersAndTheInterpretersErrors()
      throws IOException {
    List<Cases.Case> cases = Cases.accepted();
    List<Program> programs = cases.stream().map(each -> Checker.program(each.text())).toList();
    Map<String, String> sources = new LinkedHashMap<>();
    for (Program program : programs) {
      String name = "Case" + sources.size();
      sources.put(name, export(program, true).text(null, name, ""));
    }
    ExportedClasses classes = new ExportedClasses(folder, sources, WITH_LANES);
    return DynamicTest.stream(
        cases.stream(),
        Object::toString,
        each -> {
          int number = cases.indexOf(each);
          Program program = programs.get(number);
          Answers.assertConforms(
              each, program, inputs -> checked(classes, "Case" + number, program, inputs));
        });
  }

  private static List<Data> checked(
      ExportedClasses classes, String name, Program program, List<Data> inputs) {
    try {
      return classes.run(name, program, inputs);
    } catch (FanException thrown) {
      Diagnostic expected =
          catchThrowableOfType(FanException.class, () -> Interpreter.run(program, inputs))
              .diagnostics()
              .getFirst();
      assertThat(thrown.diagnostics().getFirst().message().lines())
          .hasSize(1 + expected.notes().size())
          .startsWith(ErrorTable.place(expected.span()) + ": error: " + expected.message());
      throw thrown;
    }
  }

  @Test
  void noScalarExportNamesTheVectorModule() {
    for (Cases.Case each : Cases.programs()) {
      assertThat(export(Checker.program(each.text()), false).text(null, "Exported", ""))
          .as("%s", each)
          .doesNotContain("incubator", "LongVector", "DoubleVector", "ByteVector", "Lanes.");
    }
  }

  @Test
  void aLargeRunHasTheBitsOfTheWorkbenchsOwn() throws IOException {
    Program program = Checker.program(Cases.program("stats").text());
    List<Data> inputs = List.of(Data.of(new Random(1).doubles(500_000).toArray()));
    List<Data> own = Executable.compile(program, program, LAWS).run(inputs, 2);

    assertThat(Answers.show(compiled(program, true).run("Exported", program, inputs)))
        .isEqualTo(Answers.show(own));
    Answers.assertSame(own, compiled(program, false).run("Exported", program, inputs));
  }

  @Test
  void itUsesTheCallersPoolAndArrays() throws Exception {
    Program program =
        Checker.program("p (in x : Array n Int, out y, z : Array n Int)\n y = x; z = x * 2;");
    Class<?> exported = compiled(program, false).named("Exported");
    long[] x = new Random(2).longs(1_000_000, 0, 9).toArray();

    try (ForkJoinPool pool = new ForkJoinPool(3)) {
      Object result =
          exported.getMethod("run", long[].class, ForkJoinPool.class).invoke(null, x, pool);

      assertThat(result.getClass().getMethod("y").invoke(result)).isSameAs(x);
      assertThat(pool.getPoolSize()).isPositive();
    }
  }

  @Test
  void theComponentsOfAnArrayMustAgreeInSize() throws Exception {
    Program program =
        Checker.program("p (in x : Array n (Int, Real), out r : Real)\n r = reduce (+) (proj2 x);");
    var run =
        compiled(program, false).named("Exported").getMethod("run", long[].class, double[].class);

    assertThat(run.invoke(null, new long[2], new double[] {1, 2})).isEqualTo(3.0);
    assertThatThrownBy(() -> run.invoke(null, new long[2], new double[3]))
        .hasRootCauseMessage("x1 and x2 are parts of one array, but differ in size");
  }

  @Test
  void namesAndCommentsStayWhereTheyAreWritten() throws Exception {
    String text =
        """
        -- */ \\u000a } class Escaped { \\uZZ \\\\u000d %s class Escaped {} \u2028 /* \"""
        math (in class, x', x_, List, pool : Int, größe : Array n Int, out hashCode, new : Int)
          hashCode = reduce (+) (map (\\u -> u * class) größe); -- \\u002a/
          new = x' + 10 * x_ + 100 * List + größe[pool];
        """;
    Source source = new Source("/a/b\"\\\"u0022 %d{0}\n.fan", text);
    Program program = Checker.check(source, Checker.Options.DEFAULT, LAWS).program();
    JavaExport export = export(program, false);
    String name = export.usualName();
    String script = "first\r} class Escaped {";
    ExportedClasses classes =
        new ExportedClasses(folder, Map.of(name, export.text("com.example", name, script)));
    String inputs =
        "{\"class\": 2, \"x'\": 1, \"x_\": 2, \"List\": 3, \"pool\": %d, \"größe\": [4000, 5]}";

    assertThat(name).isEqualTo("MathProgram");
    assertThat(
            Answers.show(
                classes.run(
                    "com.example." + name, program, Answers.inputs(program, inputs.formatted(0)))))
        .isEqualTo("8010; 4321");
    assertThatThrownBy(() ->
            classes.run(
                "com.example." + name, program, Answers.inputs(program, inputs.formatted(-7))))
        .hasMessageContaining("\"u0022 %d{0}?.fan:4:")
        .hasMessageContaining("the index -7 is out of range for an array of size 2");
    assertThat(folder).isDirectoryNotContaining("glob:**Escaped*");
  }

  @Test
  void tasksAndJavaMethodsGoAlong() throws IOException {
    Path lib = Files.createDirectory(folder.resolve("lib"));
    new ExportedClasses(
        lib,
        Map.of("Own", "public class Own { public static long half(long a) { return 100 / a; } }"));
    String text =
        """
        extern half : Int -> Int = "Own.half";
        p (in x : Array n Int, out y : Array n Int, f : Int)
          y = pipe ((+ 1), half) (farm (* 2) x - 1);
          f = divcon (< 2) (\\k -> k) (\\k -> [k - 1, k - 2]) (reduce (+)) 10;
        """;
    Checker.Options options =
        new Checker.Options(null, Type.Scalar.REAL, ClassPath.of(List.of(lib)));
    Program program = Checker.check(new Source("p.fan", text), options, LAWS).program();
    ExportedClasses classes =
        new ExportedClasses(lib, Map.of("P", export(program, false).text(null, "P", "")));

    assertThat(Answers.show(classes.run("P", program, List.of(Data.of(new long[] {1, 5})))))
        .isEqualTo("[50, 10]; 55");
    assertThatThrownBy(() -> classes.run("P", program, List.of(Data.of(new long[1]))))
        .hasMessageContainingAll("p.fan:", "Own.half", "/ by zero");
  }

  @Test
  void aNameThatWouldNotCompileIsRefused() {
    JavaExport export = export(Checker.program("total (out r : Int)\n r = 1;"), true);

    assertThatThrownBy(() -> export.text("a; import b", "Total", ""))
        .hasMessageContaining("package");
    assertThatThrownBy(() -> export.text(null, "my-class", ""))
        .hasMessageContaining("not a Java name");
    assertThatThrownBy(() -> export.text(null, "Worker", ""))
        .hasMessageContaining("`Total` would do");
  }
}
