package fan.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.BuiltIns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's programs check, its commands print what it shows, and its links lead somewhere. */
class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");
  private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)#\\s]+\\.\\w+)[^)]*\\)");

  /** The text between two fences. */
  record Block(Path page, String text) {
    @Override
    public String toString() {
      return page.getFileName() + ": " + text.lines().findFirst().orElse("");
    }
  }

  static List<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(top, docs)
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .toList();
    }
  }

  static List<Block> programs() throws IOException {
    return blocks("fan");
  }

  static List<Block> commands() throws IOException {
    return blocks("console").stream()
        .flatMap(block ->
            Arrays.stream(block.text.split("(?m)^\\$ ", -1))
                .skip(1)
                .map(command -> new Block(block.page, command)))
        .toList();
  }

  private static List<Block> blocks(String language) throws IOException {
    Pattern fenced = Pattern.compile("(?ms)^```" + language + "\\R(.*?)^```");
    List<Block> blocks = new ArrayList<>();
    for (Path page : pages()) {
      fenced
          .matcher(Files.readString(page))
          .results()
          .forEach(found -> blocks.add(new Block(page, found.group(1))));
    }
    return blocks;
  }

  @ParameterizedTest
  @MethodSource("programs")
  void aProgramChecks(Block program, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("example.fan"), program.text);
    assertThat(Call.fan("check", file).text()).contains("ok");
  }

  @ParameterizedTest
  @MethodSource("commands")
  void aCommandPrintsWhatIsShown(Block command) {
    List<String> lines = command.text.replaceAll("\\\\\\R\\s*", "").lines().toList();
    Object[] arguments =
        WORD.matcher(lines.getFirst())
            .results()
            .skip(1)
            .map(word -> word.group(1) == null ? word.group() : word.group(1))
            // Not a String, which the call would cut at its spaces.
            .map(word -> new StringBuilder(word.replace("case-studies/", "../case-studies/")))
            .toArray();
    Call call = Call.fan(arguments);
    String printed = (call.text() + call.err()).replace("../case-studies/", "case-studies/");
    String shown =
        lines.stream()
            .skip(1)
            .flatMap(line -> Arrays.stream(line.split("\\.\\.\\.", -1)))
            .map(part -> Pattern.quote(oneSpaced(part)))
            .collect(joining(".*?"));
    assertThat(oneSpaced(printed)).as(printed).containsPattern(shown);
  }

  private static String oneSpaced(String text) {
    return text.strip().replaceAll("\\s+", " ");
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToFiles(Path page) throws IOException {
    assertThat(LINK.matcher(Files.readString(page)).results().map(link -> link.group(1)))
        .allSatisfy(target -> assertThat(page.resolveSibling(target)).exists());
  }

  @Test
  void theReferenceNamesEveryBuiltIn() throws IOException {
    String reference = Files.readString(ROOT.resolve("docs/language.md"));
    assertThat(BuiltIns.names())
        .filteredOn(name -> !name.startsWith("proj"))
        .allSatisfy(
            name -> assertThat(reference).containsAnyOf("`" + name + "`", "`" + name + " "));
  }
}
