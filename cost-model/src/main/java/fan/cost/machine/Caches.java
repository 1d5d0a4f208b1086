package fan.cost.machine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The sizes in bytes of a core's own cache and of the shared one. */
record Caches(long near, long far) {
  private static final Path LINUX_CACHES = Path.of("/sys/devices/system/cpu/cpu0/cache");

  /** As Linux reports them; on other systems, typical sizes. */
  static Caches ofThisComputer() {
    long near = size("index2", Parameter.NEAR_CACHE);
    return new Caches(near, Math.max(near, size("index3", Parameter.FAR_CACHE)));
  }

  private static long size(String level, Parameter parameter) {
    try {
      String kibibytes = Files.readString(LINUX_CACHES.resolve(level).resolve("size"));
      return Math.max(1, Long.parseLong(kibibytes.strip().replace("K", ""))) << 10;
    } catch (IOException | NumberFormatException e) {
      return (long) parameter.typical();
    }
  }
}
