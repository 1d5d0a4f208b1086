package fan.language.cache;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Stream;

/** Where proofs, compiled classes and other results that can be made again are kept. */
public final class CacheFolder {
  private static final Set<String> PRUNED = Set.of("proofs", "searches", "classes", "timings");
  private static final Duration KEPT_UNUSED = Duration.ofDays(30);
  private static final Duration BETWEEN_PRUNINGS = Duration.ofDays(1);

  private CacheFolder() {}

  /** {@code $XDG_CACHE_HOME/fan}, or else {@code ~/.cache/fan}. It may not exist yet. */
  public static Path standard() {
    String named = System.getenv("XDG_CACHE_HOME");
    return named == null || named.isEmpty()
        ? Path.of(System.getProperty("user.home"), ".cache", "fan")
        : Path.of(named, "fan");
  }

  /**
   * Deletes the proofs, searches, classes and timings that have not been used for a month. It looks
   * at most once a day.
   */
  public static void prune(Path cache) {
    Path stamp = cache.resolve("pruned");
    Instant now = Instant.now();
    if (Instant.ofEpochMilli(stamp.toFile().lastModified()).isAfter(now.minus(BETWEEN_PRUNINGS))) {
      return;
    }
    try (Stream<Path> unused =
        Files.find(
            cache,
            2,
            (file, facts) ->
                facts.isRegularFile()
                    && PRUNED.contains(cache.relativize(file).getName(0).toString())
                    && facts.lastAccessTime().toInstant().isBefore(now.minus(KEPT_UNUSED))
                    && facts.lastModifiedTime().toInstant().isBefore(now.minus(KEPT_UNUSED)))) {
      Files.writeString(stamp, now.toString());
      unused.forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException _) {
      // There is no cache yet, or another process is pruning it.
    }
  }
}
