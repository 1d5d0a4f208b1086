package fan.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.core.data.JsonText;
import fan.core.run.Runner;
import fan.cost.machine.Machines;
import fan.language.check.ClassPath;
import fan.language.print.Printer;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.testing.Answers;
import fan.language.tree.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ExternsTest {
  private static final Workbench WORKBENCH = Workbench.open();

  private static final String LIBRARY =
      """
      package com.acme;
      public class Sorts {
        public static long[] merge(long[] a, long[] b) {
          return java.util.stream.LongStream.concat(java.util.Arrays.stream(a), java.util.Arrays.stream(b)).sorted().toArray();
        }
        public static long[] wipe(long[] a, long[] b) {
          long[] both = merge(a, b);
          java.util.Arrays.fill(a, 0);
          java.util.Arrays.fill(b, 0);
          return both;
        }
        public static long[] sort(long[] a) { java.util.Arrays.sort(a); return a; }
        public static double scale(double x, long k, boolean up) { return up ? x * k : x / k; }
        public static long scale(long x) { return 2 * x; }
        public static long checked(long x) { if (x < 0) throw new IllegalStateException("below zero"); return x; }
        public static double[] nothing(boolean[] flags) { return null; }
        public static int narrow(int x) { return x; }
        public long own(long x) { return x; }
        static class Loud {
          static { System.setProperty("fan.test.initialised", "yes"); }
          public static long add(long a, long b) { return a + b; }
        }
      }
      """;

  @TempDir static Path classes;

  @BeforeAll
  static void compile() throws IOException {
    Path file = Files.writeString(classes.resolve("Sorts.java"), LIBRARY);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-d", classes.toString(), file.toString()))
        .isZero();
  }

  private static Program load(String text) {
    return WORKBENCH.load(
        new Source("p.fan", text), Entry.DEFAULT.with(ClassPath.of(List.of(classes))));
  }

  private static String run(Program program, Runner.Engine engine, String inputs) {
    return WORKBENCH
        .runner(program, program, engine)
        .run(Answers.inputs(program, inputs), 2)
        .stream()
        .map(JsonText::of)
        .toList()
        .toString();
  }

  @ParameterizedTest
  @EnumSource(Runner.Engine.class)
  void methodsRunAndCannotChangeWhatTheyAreGiven(Runner.Engine engine) {
    String text =
        """
        extern merge : (Array a Int, Array b Int) -> Array c Int = "com.acme.Sorts.merge";
        extern ordered : Array a Int -> Array a Int cost 40 = "com.acme.Sorts.sort";
        extern scale : Real -> (Int, Bool) -> Real = "com.acme.Sorts.scale";
        assume associative merge;

        p (in x : Array n Int, out y, z, w : Array n Int, s : Array n Real)
          y = reduce merge (farm ordered (split 3 x));
          z = ordered x;
          w = x;
          s = map (\\k -> scale 6 (k, k > 2)) x;
        """;
    Program program = load(text);
    assertThat(run(program, engine, "{\"x\": [3, 1, 2, 6, 5, 4]}"))
        .isEqualTo(
            "[[1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6], [3, 1, 2, 6, 5, 4], [18.0, 6.0, 3.0, 36.0, 30.0, 24.0]]");
    assertThat(WORKBENCH.cost(program, new Target(Machines.PAPER, Map.of())).cutoffs())
        .as("the reduce is a tournament")
        .hasSize(1);
    assertThat(load(Printer.print(program)).key()).isEqualTo(program.key());
  }

  @ParameterizedTest
  @EnumSource(Runner.Engine.class)
  void anExceptionOrANullIsAnErrorAtTheCall(Runner.Engine engine) {
    Program program =
        load(
            """
            extern f : Int -> Int = "com.acme.Sorts.checked";
            extern g : Array n Bool -> Array m Real = "com.acme.Sorts.nothing";
            p (in x : Array n Int, out y : Array n Int, k : Int)
              y = map (\\v -> 1 + f v) x;
              k = length (g [True]);
            """);
    assertThatThrownBy(() -> run(program, engine, "{\"x\": [1, -1]}"))
        .isInstanceOf(FanException.class)
        .hasMessageContaining(
            "p.fan:4:22: error: the Java method com.acme.Sorts.checked threw java.lang.IllegalStateException: below zero")
        .hasMessageContaining("at element 1");
    assertThatThrownBy(() -> run(program, engine, "{\"x\": []}"))
        .hasMessageContainingAll("p.fan:5:15", "nothing returned null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Int -> Int             | com.acme.Sorts.narrow  | needs `public static long narrow(long)`, but the class has `public static int narrow(int)`
          Int -> Real            | com.acme.Sorts.checked | needs `public static double checked(long)`
          Int -> Int             | com.acme.Sorts.own     | but the class has `public long own(long)`
          Int -> Int             | com.acme.Sorts.chekced | did you mean `checked`
          Int -> Int             | com.acme.Missing.f     | no class `com.acme.Missing`
          Int -> Int             | java.lang.Math.abs     | no class `java.lang.Math` on the class path
          (Int, Int) -> Int      | fan.language.interpret.Scalars.div | on the class path
          Int -> Int             | merge                  | name a class and its method
          Int -> (Int, Int)      | com.acme.Sorts.scale   | cannot have `(Int, Int)`
          Scalar -> Int          | com.acme.Sorts.scale   | cannot have `Scalar`
          """)
  void aMismatchIsACheckErrorEvenIfNothingCallsIt(String type, String method, String words) {
    assertThatThrownBy(() ->
            load("extern f : %s = \"%s\";\np (out r : Int)\n  r = 1;".formatted(type, method)))
        .hasMessageContainingAll("p.fan:1:", words);
  }

  @ParameterizedTest
  @EnumSource(Runner.Engine.class)
  void sizesThatTheTypeDeclaresAreCheckedAtTheCall(Runner.Engine engine) {
    Program program =
        load(
            """
            extern same : (Array a Int, Array b Int) -> Array a Int = "com.acme.Sorts.merge";
            extern both : Array (a + b) Int -> Array (2 * a) Int -> Array (3 * a + b) Int = "com.acme.Sorts.merge";
            p (in x : Array n Int, y : Array m Int, z : Array k Int, out r : Int)
              r = length (same x y) + length (both x z);
            """);
    assertThat(run(program, engine, "{\"x\": [1, 2, 3], \"y\": [], \"z\": [4, 5]}"))
        .isEqualTo("[8]");
    assertThatThrownBy(() -> run(program, engine, "{\"x\": [1, 2], \"y\": [3], \"z\": []}"))
        .hasMessageContaining(
            "p.fan:4:15: error: the result of `same` has size 3 where its type declares the size a = 2");
    assertThatThrownBy(() -> run(program, engine, "{\"x\": [1], \"y\": [], \"z\": [1, 2, 3]}"))
        .hasMessageContainingAll("p.fan:4:35", "argument 2 of `both` has size 3", "a = 2");
  }

  @Test
  void onlyPartsThatNothingElseReadsReachAMethodUncopied() {
    Program program =
        load(
            """
            extern wipe : (Array a Int, Array b Int) -> Array c Int = "com.acme.Sorts.wipe";
            p (in n : Int, out r, s, t : Int)
              x = map (+ 1) (iota n);
              sum = fold (+) 0;
              halves a = [slice (0, length a div 2) a, slice (length a div 2, length a) a];
              r = sum (divcon (\\a -> length a < 40) (\\a -> a) halves (reduce wipe) x);
              s = sum (divcon (< 1) (\\_ -> x) (\\k -> [k - 1, k - 1]) (reduce wipe) 2);
              t = sum x;
            """);
    assertThat(run(program, Runner.Engine.JVM, "{\"n\": 100}")).isEqualTo("[5050, 20200, 5050]");
  }

  @Test
  void checkingRunsNoJava() {
    String text =
        "extern f : Int -> Int -> Int = \"com.acme.Sorts.Loud.add\";\nassume commutative f;\np (in x : Array n Int, out r : Int)\n  r = reduce f x;";
    assertThat(WORKBENCH.check(new Source("p.fan", text), Entry.DEFAULT).diagnostics())
        .singleElement()
        .asString()
        .contains("--classpath");
    Program program =
        WORKBENCH
            .check(new Source("p.fan", text), Entry.DEFAULT.with(ClassPath.of(List.of(classes))))
            .program();
    WORKBENCH.suggest(program, new Target(Machines.PAPER, Map.of()));
    assertThat(System.getProperty("fan.test.initialised")).isNull();
    assertThat(run(program, Runner.Engine.JVM, "{\"x\": [1, 2]}")).isEqualTo("[3]");
    assertThat(System.clearProperty("fan.test.initialised")).isEqualTo("yes");
  }
}
