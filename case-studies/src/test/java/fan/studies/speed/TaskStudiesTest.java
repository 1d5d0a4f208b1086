package fan.studies.speed;

import static fan.studies.speed.TaskBenchmark.study;
import static fan.studies.speed.TaskBenchmark.whole;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskStudiesTest {
  @ParameterizedTest(name = "{0} {1}")
  @CsvSource({
    "queens, 8, 92",
    "queens, 12, 14200",
    "primes, 4000000, 283146",
    "parfact, 100000, 5000050000",
    "unbal, 50, 49"
  })
  void aStudyGivesItsKnownAnswer(String name, long n, long answer) {
    assertThat(study(name, "", whole(n)).get()).containsExactly(answer);
  }

  @Test
  void theBaselinesComputeWhatTheProgramsDo() {
    assertThat(new Queens(8, 3).invoke()).isEqualTo(92);
    long[] elements = TaskBenchmark.shuffled(10_001);
    long[] sorted = Arrays.stream(elements).sorted().toArray();
    assertThat(new MergeSort(elements, 100).invoke()).isEqualTo(sorted);
    assertThat(study("mergesort", "", Workload.ints(elements, elements.length)).get())
        .isEqualTo(sorted);
  }
}
