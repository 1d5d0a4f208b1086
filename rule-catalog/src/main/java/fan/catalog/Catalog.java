package fan.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import fan.language.source.Source;
import fan.rewrite.file.RuleFile;
import fan.rewrite.lift.Lifting;
import fan.rewrite.rule.Lazy;
import fan.rewrite.rule.Rule;
import fan.rewrite.rule.RuleSet;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The built-in rules, family by family. */
public final class Catalog {
  private static final Lazy<RuleSet> RULES = new Lazy<>(Catalog::load);

  private Catalog() {}

  public static RuleSet rules() {
    return RULES.get();
  }

  private static RuleSet load() {
    List<Rule> rules = new ArrayList<>();
    rules.addAll(read("paper.rules"));
    rules.addAll(read("maps.rules"));
    rules.addAll(Delay.rules());
    rules.addAll(Merge.rules());
    rules.addAll(List.of(new Share(), new ProjectPair(), new ProjectMap(), new DropComponents()));
    rules.addAll(read("collectives.rules"));
    rules.addAll(read("moments.rules"));
    rules.addAll(Lifting.rules());
    rules.addAll(read("arrangements.rules"));
    rules.add(new CutBlocks());
    rules.addAll(read("pieces.rules"));
    rules.add(new RowsToColumns());
    rules.addAll(read("interchange.rules"));
    rules.addAll(List.of(new Hoist(), new Inline()));
    Stream.of(read("tasks.rules"), Stages.rules(), Granularity.rules())
        .flatMap(List::stream)
        .map(Choice::new)
        .forEach(rules::add);
    return new RuleSet(rules);
  }

  private static List<? extends Rule> read(String file) {
    try (InputStream text = Objects.requireNonNull(Catalog.class.getResourceAsStream(file))) {
      return RuleFile.read(new Source(file, new String(text.readAllBytes(), UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
