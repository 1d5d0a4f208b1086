package fan.core.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HistoryTest {
  private final History history =
      History.of("a")
          .with(new Version(0, "CS-CM at ts", "b"))
          .with(new Version(1, "M#AM-M# at ds", "c"))
          .with(new Version(1, null, "d"))
          .with(new Version(3, "SR-ARA at r", "e"));

  @Test
  void aStepTakenAgainMakesNoNewBranch() {
    assertThat(history.with(new Version(0, "CS-CM at ts", "b"))).isEqualTo(history);
  }

  @Test
  void aBranchKeepsItsSibling() {
    assertThat(history.childrenOf(1)).containsExactly(2, 3);
    assertThat(history.pathTo(4)).containsExactly(0, 1, 3, 4);
  }

  @Test
  void aScriptStartsAtTheLastEdit() {
    assertThat(history.scriptTo(2)).isEqualTo("CS-CM at ts\nM#AM-M# at ds\n");
    assertThat(history.scriptTo(4)).isEqualTo("SR-ARA at r\n");
    assertThat(history.scriptTo(3)).isEmpty();
  }
}
