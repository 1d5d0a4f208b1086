package fan.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import fan.language.source.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The case studies on the class path, which their own module puts there. */
public final class Gallery {
  private Gallery() {}

  /** The paper's first, then the benchmarks. */
  public static List<Study> studies() {
    List<Study> studies = new ArrayList<>();
    for (JsonNode entry :
        JsonMapper.shared().readTree(file("index.json").map(Source::text).orElse("[]"))) {
      String name = entry.path("name").asString();
      Map<String, Long> sizes = new LinkedHashMap<>();
      entry.path("sizes").forEachEntry((size, value) -> sizes.put(size, value.asLong()));
      studies.add(
          new Study(
              name,
              entry.path("title").asString(),
              entry.path("line").asString(),
              file(name + ".fan").orElseThrow(),
              file(name + ".script").orElse(null),
              sizes));
    }
    return studies;
  }

  private static Optional<Source> file(String name) {
    try (InputStream in = Gallery.class.getResourceAsStream("/fan/gallery/" + name)) {
      return in == null
          ? Optional.empty()
          : Optional.of(new Source(name, new String(in.readAllBytes(), UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
