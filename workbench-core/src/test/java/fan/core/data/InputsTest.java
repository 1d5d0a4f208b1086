package fan.core.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.language.check.Checker;
import fan.language.data.Data;
import fan.language.data.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputsTest {
  @TempDir Path folder;

  private static Inputs of(String declarations) {
    return new Inputs(Checker.program("p (in " + declarations + ", out r : Int) r = 0;").header());
  }

  private static List<List<Integer>> shapes(List<Data> values) {
    return values.stream().flatMap(data -> data.leaves().stream()).map(Tensor::shape).toList();
  }

  @Test
  void inputsGiveTheirSizesAndOverrideOthers() {
    Inputs inputs = of("x : Array (n + 1) Int, y : Array m Int, steps : Int");
    inputs.put("x", "[1, 2, 3]");
    inputs.put("steps", "7");
    assertThat(inputs.sizes(Map.of("n", 9L, "m", 4L)))
        .isEqualTo(Map.of("n", 2L, "m", 4L, "steps", 7L));
  }

  @Test
  void anEmptyListTakesItsInnerSizesFromTheOtherInputs() {
    Inputs inputs = of("a : Array (n, k) Int, b : Array (k, m) Int");
    inputs.put("a", "[]");
    inputs.put("b", "[[1, 2], [3, 4], [5, 6]]");
    assertThat(shapes(inputs.complete())).containsExactly(List.of(0, 3), List.of(3, 2));
  }

  @Test
  void randomInputsHaveTheDeclaredShapesAndRepeat() {
    Inputs inputs = of("x : Array n (Array 2 Real, Int, Array (n * k) Bool), k : Int, w : Word");
    Map<String, Long> sizes = Map.of("n", 3L, "k", 4L);
    List<Data> values = inputs.completeRandomly(sizes, 1);
    assertThat(shapes(values))
        .containsExactly(List.of(3, 2), List.of(3), List.of(3, 12), List.of(), List.of());
    assertThat(JsonText.of(values.get(1))).isEqualTo("4");
    assertThat(JsonText.of(inputs.completeRandomly(sizes, 1)))
        .isEqualTo(JsonText.of(values))
        .isNotEqualTo(JsonText.of(inputs.completeRandomly(sizes, 2)));
  }

  @Test
  void aRandomInputBeyondTheLimitIsRefused() {
    assertThatThrownBy(() -> of("x : Array (n, n) Int").completeRandomly(Map.of("n", 100_000L), 1))
        .hasMessageContaining("too large");
  }

  @Test
  void aTableBindsItsColumnsByName() throws IOException {
    Inputs inputs = of("price : Array n Real, count : Array n Int, rate : Real");
    inputs.putAll(Files.writeString(folder.resolve("t.csv"), "Count,note,price\n1,a,0.5\n2,b,3\n"));
    inputs.put("rate", "0.25");
    assertThat(JsonText.of(inputs.complete())).isEqualTo("[[0.5, 3.0], [1, 2], 0.25]");
  }

  @Test
  void aWrongOrMissingNameIsAnError() throws IOException {
    Inputs inputs = of("price : Real");
    Path file = Files.writeString(folder.resolve("in.json"), "{\"prise\": 1}");
    assertThatThrownBy(() -> inputs.putAll(file)).hasMessageContaining("did you mean `price`?");
    assertThatThrownBy(() -> inputs.put("q", "1")).hasMessageContaining("its inputs are price");
    assertThatThrownBy(inputs::complete).hasMessageContaining("no value was given for `price`");
  }
}
