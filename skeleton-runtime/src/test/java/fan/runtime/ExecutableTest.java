package fan.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.language.check.Checker;
import fan.language.data.Data;
import fan.language.testing.Answers;
import fan.language.tree.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExecutableTest {
  @Test
  void theOriginalDecidesWhenTheChosenProgramMeetsTrouble() {
    String header = "p (in x : Array n Real, k : Int, out r : Real, s : Int)\n";
    Program original = Checker.program(header + "r = 1; s = 10 div k;");
    Program chosen =
        Checker.program(header + "r = fold (\\a v -> a * 2 + v) 0 x; s = k * k div k;");
    Executable executable = Executable.compile(chosen, original, Trial.LAWS);
    assertThat(run(executable, original, "{\"x\": [1, 3], \"k\": 2}")).isEqualTo("5; 2");
    assertThat(run(executable, original, "{\"x\": [1e308, 3], \"k\": 2}")).isEqualTo("1; 5");
    assertThat(run(executable, original, "{\"x\": [1], \"k\": 5000000000}")).isEqualTo("1; 0");
    assertThatThrownBy(() -> run(executable, original, "{\"x\": [], \"k\": 0}"))
        .hasMessageContaining("10 div k");
  }

  private static String run(Executable executable, Program program, String json) {
    return Answers.show(executable.run(Answers.inputs(program, json), 2));
  }

  @Test
  void anOverflowThatAMaximumWouldHideIsSeen() {
    Trial trial =
        new Trial(
            """
            op (a, b) (c, d) = (max (a + d) c, b + d);
            p (in big : Real, out r : Real)
              x = map (\\i -> if i == 0 then big else if i == 70000 or i == 70001 then -big else 0) (iota 99999);
              r = fst (reduce op (pair (x, x)));
            """);
    assertThat(trial.attempt(trial.inputs("{\"big\": 1e300}"), 2)).isPresent();
    assertThat(trial.attempt(trial.inputs("{\"big\": 1e308}"), 2)).isEmpty();
    assertThat(trial.output("{\"big\": 1e308}")).isEqualTo("0");
  }

  private static final String ENDLESS =
      """
      spin k = if k < 0 then k else spin k;
      p (in mode : Int, out a, b, c : Int)
        a = loopwhile (== 0) abs mode;
        b = if mode == 1 then spin mode else 0;
        c = reduce (+) (map element (iota 100000));
        where element i = if i == 5 and mode == 3 then 1 div 0 else loopwhile (> 50000) abs i;
      """;

  @Test
  @Timeout(60)
  void anInterruptEndsALoopThatNeverWould() throws InterruptedException {
    Trial trial = new Trial(ENDLESS);
    Compiled inOrder = trial.executable.writtenOrder();
    for (int mode = 0; mode < 3; mode++) {
      List<Data> inputs = trial.inputs("{\"mode\": " + mode + "}");
      assertCancels(new FutureTask<>(() -> trial.executable.run(inputs, 3)));
      assertCancels(new FutureTask<>(() -> inOrder.run(inputs)));
    }
  }

  private static void assertCancels(FutureTask<?> running) throws InterruptedException {
    Thread thread = Thread.ofPlatform().daemon().start(running);
    thread.join(30);
    thread.interrupt();
    assertThatThrownBy(running::get).hasCauseInstanceOf(CancellationException.class);
  }

  @Test
  @Timeout(60)
  void anErrorStopsTheElementsAfterIt() {
    new Trial(ENDLESS).failsAlike("{\"mode\": 3}", "division by zero");
  }

  @ParameterizedTest
  @Timeout(60)
  @ValueSource(ints = {2, 3, 7})
  void anErrorIsFoundWhenEveryLaterShareBeginsWithAnEndlessLoop(int threads) {
    Trial trial =
        new Trial(
            """
            p (in n : Int, out r : Int) r = reduce (+) (map element (iota n));
            where element i = if i == n div 5 then 1 div 0 else loopwhile (> n div 4) abs i;
            """);
    assertThatThrownBy(() -> trial.executable.run(trial.inputs("{\"n\": 100000}"), threads))
        .hasMessageContaining("division by zero");
  }

  @ParameterizedTest
  @Timeout(60)
  @ValueSource(
      strings = {
        "r = reduce (+) (map spin (delay (map (\\i -> 100 div (5 - i)) (iota n))));",
        "a = delay (map (\\i -> 100 div (5 - i)) (iota n)); k = spin n; r = fold (+) k a;",
        "r = reduce (+) (map (\\j -> reduce (+) (map spin (map (\\i -> 100 div (5 - i)) (iota n)))) (iota 2));",
        "r = reduce (+) (map (\\i -> [1, 2][spin i - 1]) (iota n));",
        "r = reduce (+) (map (\\i -> int (1 / real (spin i))) (iota n));"
      })
  void anErrorIsNotHiddenByAnEndlessLoopThatComesAfterIt(String body) {
    String text =
        "p (in n : Int, out r : Int) " + body + " where spin v = loopwhile (> 0) (max 1) v;";
    new Trial(text).failsAlike("{\"n\": 100000}", "error");
  }

  @Test
  void runsOnTheCallersPoolAndTimesEachEquation() {
    Trial trial =
        new Trial(
            "p (in n : Int, out r : Int) x = map (* 2) (iota n); k = n + 1; r = fold (+) k x;");
    List<Data> inputs = trial.inputs("{\"n\": 300000}");
    try (ForkJoinPool pool = new ForkJoinPool(2)) {
      assertThat(Answers.show(pool.submit(() -> trial.executable.run(inputs, pool)).join()))
          .isEqualTo("90000000001");
    }
    assertThat(trial.executable.profile(inputs, 2).keySet())
        .extracting(equation -> equation.pattern().binders().getFirst().name())
        .containsExactlyInAnyOrder("x", "r");
  }

  @Test
  void theSourceHasNoneOfTheUsersWords() {
    Trial trial =
        new Trial(
            """
            -- secret
            secret1 k = if k == 0 then secret4 else secret1 (k - 1);
            secret4 = 1 div 0;
            secret2 (in secret3 : Int, out r : Int) r = secret1 secret3;
            """);
    assertThat(trial.executable.source()).doesNotContain("secret");
  }

  @Test
  void cachedClassesAreReusedUnlessDamaged(@TempDir Path folder) throws IOException {
    Program program = Checker.program("p (out r : Int) r = 6 * 7;");
    assertThat(compileAndRun(program, folder)).isEqualTo("42");
    Path file;
    try (Stream<Path> files = Files.list(folder)) {
      file = files.findFirst().orElseThrow();
    }
    byte[] good = Files.readAllBytes(file);
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    assertThat(compileAndRun(program, folder)).isEqualTo("42");
    assertThat(Files.getLastModifiedTime(file).toMillis()).isZero();
    byte[] flipped = good.clone();
    flipped[good.length / 2] ^= 1;
    for (byte[] damaged : List.of(flipped, Arrays.copyOf(good, good.length - 9), new byte[0])) {
      Files.write(file, damaged);
      assertThat(compileAndRun(program, folder)).isEqualTo("42");
      assertThat(file).hasBinaryContent(good);
    }
    assertThat(compileAndRun(program, file.resolve("not a folder"))).isEqualTo("42");
  }

  private static String compileAndRun(Program program, Path folder) {
    return run(Executable.compile(program, program, Trial.LAWS, folder), program, "{}");
  }
}
