package fan.language.cache;

import java.nio.file.Path;

/** Where proofs, compiled classes and other results that can be made again are kept. */
public final class CacheFolder {
  private CacheFolder() {}

  /** {@code $XDG_CACHE_HOME/fan}, or else {@code ~/.cache/fan}. It may not exist yet. */
  public static Path standard() {
    String named = System.getenv("XDG_CACHE_HOME");
    return named == null || named.isEmpty()
        ? Path.of(System.getProperty("user.home"), ".cache", "fan")
        : Path.of(named, "fan");
  }
}
