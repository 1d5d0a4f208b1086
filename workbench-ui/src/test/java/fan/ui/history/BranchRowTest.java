package fan.ui.history;

import static org.assertj.core.api.Assertions.assertThat;

import fan.core.workspace.History;
import fan.core.workspace.Version;
import java.util.List;
import org.junit.jupiter.api.Test;

class BranchRowTest {
  @Test
  void aSecondChildGetsATrackThatPassesTheFirst() {
    History history =
        History.of("a")
            .with(new Version(0, "one", "b"))
            .with(new Version(0, "two", "c"))
            .with(new Version(1, "three", "d"));

    assertThat(BranchRow.of(history))
        .containsExactly(
            new BranchRow(0, 0, List.of(), List.of(0, 1)),
            new BranchRow(1, 0, List.of(1), List.of(0)),
            new BranchRow(2, 1, List.of(0), List.of()),
            new BranchRow(3, 0, List.of(), List.of()));
  }
}
