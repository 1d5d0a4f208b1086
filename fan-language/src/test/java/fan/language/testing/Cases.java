package fan.language.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The conformance cases and example programs of {@code case-studies}, for every module's tests. */
public final class Cases {
  private static final Path STUDIES = Path.of("..", "case-studies");
  private static final Path CONFORMANCE = STUDIES.resolve("conformance");

  private Cases() {}

  /** A program's file. A conformance case has its right answers in a JSON file beside it. */
  public record Case(Path path) {
    public String text() {
      try {
        return Files.readString(path);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    public JsonNode expectations() {
      return JsonMapper.shared().readTree(Path.of(path.toString().replaceAll("\\.fan$", ".json")));
    }

    @Override
    public String toString() {
      return path.getParent().getFileName() + "/" + path.getFileName();
    }
  }

  /** One conformance case, such as {@code paper/mss-alg2}. */
  public static Case conformance(String name) {
    return new Case(CONFORMANCE.resolve(name + ".fan"));
  }

  /** The conformance cases that are valid programs. */
  public static List<Case> accepted() {
    return Stream.of("paper", "language", "kernels", "traps", "real-work", "classics")
        .flatMap(folder -> in(CONFORMANCE.resolve(folder)).stream())
        .toList();
  }

  /** The conformance cases that a check must refuse. */
  public static List<Case> rejected() {
    return in(CONFORMANCE.resolve("rejected"));
  }

  /** One example program, such as {@code nbody}. */
  public static Case program(String name) {
    return new Case(STUDIES.resolve("programs").resolve(name + ".fan"));
  }

  /** The example programs: the paper's case studies and the twelve benchmarks. */
  public static List<Case> programs() {
    return in(STUDIES.resolve("programs"));
  }

  private static List<Case> in(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().endsWith(".fan"))
          .sorted()
          .map(Case::new)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
