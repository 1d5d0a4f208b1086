package fan.language.laws;

import fan.language.tree.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Verdicts in memory and, given a folder, in a small file each. A file may be lost at any time. */
final class VerdictCache {
  private final Map<Key, Verdict> remembered = new ConcurrentHashMap<>();
  private final @Nullable Path folder;

  VerdictCache(@Nullable Path folder) {
    this.folder = folder;
  }

  @Nullable Verdict find(Key key) {
    Verdict verdict = remembered.get(key);
    if (verdict == null && folder != null) {
      verdict = read(folder.resolve(key.digest()));
      if (verdict != null) {
        remembered.put(key, verdict);
      }
    }
    return verdict;
  }

  private static @Nullable Verdict read(Path file) {
    List<String> lines;
    try {
      lines = Files.readAllLines(file);
    } catch (IOException e) {
      return null;
    }
    return switch (lines.size() == 2 ? lines.getLast() : "") {
      case "proved" -> new Verdict.Proved(lines.getFirst());
      case "assumed" -> new Verdict.Assumed();
      case "unknown" -> new Verdict.Unknown(lines.getFirst());
      case "refuted" -> new Verdict.Refuted(lines.getFirst());
      default -> null;
    };
  }

  void keep(Key key, Verdict verdict) {
    remembered.put(key, verdict);
    if (folder == null) {
      return;
    }
    String detail =
        switch (verdict) {
          case Verdict.Proved(String method) -> method;
          case Verdict.Assumed _ -> "";
          case Verdict.Unknown(String reason) -> reason;
          case Verdict.Refuted(String counterexample) -> counterexample;
        };
    try {
      Path draft = Files.createTempFile(Files.createDirectories(folder), "draft", null);
      Files.write(draft, List.of(detail, verdict.word()));
      Files.move(draft, folder.resolve(key.digest()), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // A verdict that cannot be stored is found again next time.
    }
  }
}
