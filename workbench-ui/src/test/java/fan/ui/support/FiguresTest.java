package fan.ui.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiguresTest {
  @ParameterizedTest
  @CsvSource({
    "3621, 3321, ▼ 8.3%",
    "100, 40, ▼ 60%",
    "1000, 1, ▼ >99%",
    "100, 0, ▼ 100%",
    "100, 100, = 0%",
    "0, 0, = 0%",
    "100, 150, ▲ 50%",
    "100, 240, ▲ 2.4×",
    "0, 5, ▲ >999×"
  })
  void aChangeHasASignAndASize(double before, double after, String shown) {
    assertThat(Figures.change(before, after)).isEqualTo(shown);
  }
}
