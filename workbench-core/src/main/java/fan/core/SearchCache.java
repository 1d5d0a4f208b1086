package fan.core;

import fan.core.data.AtomicFile;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.tree.Key;
import fan.language.tree.Program;
import fan.rewrite.Step;
import fan.rewrite.script.Script;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Remembers each search as a script. A remembered script is replayed through the rules, with their
 * side conditions, so a stale or damaged one can cost time but never an answer.
 */
final class SearchCache {
  private static final String REASON = "-- ";

  /** The steps, and why the search stopped. */
  record Found(List<Step> steps, String reason) {}

  private final Path file;

  /** Scripts call equations by name, which a program's key ignores, so its text counts too. */
  SearchCache(Path folder, Program program, Target target, List<Source> ownRules) {
    List<String> rules = ownRules.stream().map(Source::text).toList();
    String text = program.contract().span().source().text();
    String question = List.of(buildTime(), program.key(), text, target, rules).toString();
    this.file = folder.resolve(Key.ofText(question).digest() + ".script");
  }

  /** Another build may have other rules, costs or ways to search. */
  static long buildTime() {
    String jar = System.getProperty("java.class.path").split(File.pathSeparator, -1)[0];
    return new File(jar).lastModified();
  }

  Optional<Found> recall(Function<Source, List<Step>> replay) {
    try {
      Source script = Source.read(file);
      // The reason comes last, so that it also shows the file to be whole.
      String last = script.line(script.lineOf(script.text().length()));
      return last.startsWith(REASON)
          ? Optional.of(new Found(replay.apply(script), last.substring(REASON.length())))
          : Optional.empty();
    } catch (FanException _) {
      return Optional.empty();
    }
  }

  void remember(Found found) {
    try {
      file.toFile().getParentFile().mkdirs();
      AtomicFile.write(file, Script.textOf(found.steps()) + "\n" + REASON + found.reason());
    } catch (FanException _) {
      // A cache that cannot be written only means searching again next time.
    }
  }
}
