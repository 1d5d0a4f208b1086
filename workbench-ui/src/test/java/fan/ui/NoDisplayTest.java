package fan.ui;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.ClassPath;
import fan.language.source.FanException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class NoDisplayTest {
  /** JavaFX starts once in a process, so each attempt has its own. */
  static final class Attempt {
    public static void main(String[] arguments) {
      try {
        Window.open(Optional.empty(), ClassPath.NONE);
      } catch (FanException sentence) {
        System.out.println(sentence.getMessage());
      }
      System.exit(0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "no display's name"})
  void openingEndsWithOneSentence(String display, @TempDir Path folder) throws Exception {
    Path said = folder.resolve("said");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command =
        new ProcessBuilder(
                java, "-cp", System.getProperty("java.class.path"), Attempt.class.getName())
            .redirectOutput(said.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    command.environment().put("DISPLAY", display);

    Process attempt = command.start();
    try {
      assertThat(attempt.waitFor(60, TimeUnit.SECONDS)).isTrue();
    } finally {
      attempt.destroyForcibly();
    }

    assertThat(said).content().hasLineCount(1).containsAnyOf("there is no display", "needs GTK 3");
  }
}
