package fan.language.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheFolderTest {
  @TempDir Path cache;

  private Path file(String name, int daysSinceWritten, int daysSinceRead) throws IOException {
    Path file = cache.resolve(name);
    Files.createDirectories(file.getParent());
    Files.getFileAttributeView(Files.createFile(file), BasicFileAttributeView.class)
        .setTimes(daysAgo(daysSinceWritten), daysAgo(daysSinceRead), null);
    return file;
  }

  private static FileTime daysAgo(int days) {
    return FileTime.from(Instant.now().minus(Duration.ofDays(days)));
  }

  @Test
  void onlyWhatIsLongUnusedGoesAndOnlyOnceADay() throws IOException {
    Path unused = file("classes/a", 90, 40);
    Path read = file("proofs/b", 90, 2);
    Path machine = file("local.toml", 90, 90);
    CacheFolder.prune(cache);
    assertThat(unused).doesNotExist();
    assertThat(read).exists();
    assertThat(machine).exists();

    Path later = file("classes/c", 90, 40);
    CacheFolder.prune(cache);
    assertThat(later).exists();
  }
}
