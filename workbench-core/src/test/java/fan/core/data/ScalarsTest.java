package fan.core.data;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.tree.Type;
import java.util.Random;
import java.util.concurrent.Callable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ScalarsTest {
  private static final String CHARACTERS = "00011234567899999999--..+e";

  private static Object outcome(Callable<Long> parse) throws Exception {
    try {
      return parse.call();
    } catch (BadValue e) {
      return e.reason();
    }
  }

  @ParameterizedTest
  @EnumSource
  void theQuickReadingAgreesWithThePlainOne(Type.Scalar type) throws Exception {
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      char[] text = new char[2 + random.nextInt(random.nextBoolean() ? 4 : 22)];
      for (int at = 0; at < text.length; at++) {
        text[at] = CHARACTERS.charAt(random.nextInt(CHARACTERS.length()));
      }
      String cell = new String(text, 1, text.length - 2);
      assertThat(outcome(() -> Scalars.parse(text, 1, text.length - 1, type)))
          .as(cell)
          .isEqualTo(outcome(() -> Scalars.parse(cell, type)));
    }
  }
}
