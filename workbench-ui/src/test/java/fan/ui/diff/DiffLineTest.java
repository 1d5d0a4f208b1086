package fan.ui.diff;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DiffLineTest {
  @Test
  void longUnchangedStretchesAreFolded() {
    assertThat(DiffLine.between("a\nb\nc\nd\ne\n", "a\nb\nc\nD\ne\n", 1))
        .extracting(line -> line.change().sign() + line.text())
        .containsExactly("⋯2 unchanged lines", " c", "−d", "+D", " e");
  }

  @Test
  void equalTextsHaveNoLines() {
    assertThat(DiffLine.between("a\n", "a\n", 1)).isEmpty();
  }
}
