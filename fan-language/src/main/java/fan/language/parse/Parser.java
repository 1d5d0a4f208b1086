package fan.language.parse;

import fan.language.source.Diagnostic;
import fan.language.source.Diagnostics;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.SourceFile;
import fan.language.syntax.Term;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads FAN text, and the files that it imports, into syntax records. It reports and goes on. */
public final class Parser {
  /** A file, and the programs' names that importing it brings. */
  private record Parsed(SourceFile file, Set<String> programNames) {}

  private static final int MOST_CHARACTERS = 4_000_000;

  private final Diagnostics diagnostics;
  private final Map<Path, Parsed> finished = new HashMap<>();
  private final Set<Path> importers = new HashSet<>();

  private Parser(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  public static SourceFile parse(Source source, Diagnostics diagnostics) {
    return new Parser(diagnostics).file(source).file();
  }

  /** Reads a stretch of some other file, such as one side of a rule, as an expression. */
  public static Term parseTerm(Span region, Diagnostics diagnostics) {
    List<Lexeme> tokens = Tokens.of(region).code();
    boolean ended = !tokens.isEmpty() && tokens.getLast().is(FanParser.SEMICOLON);
    return new ItemReader(Map.of(), diagnostics)
        .term(ended ? tokens.subList(0, tokens.size() - 1) : tokens, region);
  }

  /** Reads a stretch of some other file as what may follow {@code where}. */
  public static List<Declaration> parseDefinitions(Span region, Diagnostics diagnostics) {
    ItemReader reader = new ItemReader(Map.of(), diagnostics);
    List<Declaration> definitions = new ArrayList<>();
    for (Item item : new Layout(Tokens.of(region)).items()) {
      if (item.kind() == Item.Kind.HEADER || item.kind() == Item.Kind.IMPORT) {
        diagnostics.error(item.span(), "only definitions may follow `where`; take this out");
      } else {
        reader.read(item).ifPresent(definitions::add);
      }
    }
    return List.copyOf(definitions);
  }

  private Parsed file(Source source) {
    if (source.text().length() > MOST_CHARACTERS) {
      diagnostics.error(
          new Span(source, 0, 0),
          "a program's file may hold 4 million characters, and this has more; pass large data as an input, with `--in`");
      return new Parsed(new SourceFile(source, List.of(), List.of()), Set.of());
    }
    Tokens tokens = Tokens.of(source.whole());
    Set<String> programNames = tokens.programNames();
    Map<Span, SourceFile> imported = new HashMap<>();
    // Imports come first, since they decide whether `a-b` is a name.
    for (int at = 0; at < tokens.code().size(); at++) {
      if (tokens.type(at) == FanParser.STRING && tokens.type(at - 1) == FanParser.IMPORT) {
        Span quoted = tokens.code().get(at).span();
        Parsed other = load(quoted);
        if (other != null) {
          imported.put(quoted, other.file());
          programNames.addAll(other.programNames());
        }
      }
    }
    Layout layout = new Layout(tokens.joining(programNames));
    List<Declaration> declarations =
        new Outline(layout.items(), new ItemReader(imported, diagnostics), diagnostics)
            .declarations();
    return new Parsed(
        new SourceFile(source, declarations, List.copyOf(layout.closingComments())), programNames);
  }

  private @Nullable Parsed load(Span quoted) {
    try {
      Path importer = Path.of(quoted.source().name());
      Path path = importer.resolveSibling(ItemReader.unquoted(quoted));
      Path identity = identity(path);
      importers.add(identity(importer));
      if (!finished.containsKey(identity)) {
        if (importers.contains(identity)) {
          diagnostics.error(
              quoted,
              "these imports form a cycle; move what the files share into one that imports"
                  + " none of them");
          return null;
        }
        finished.put(identity, file(Source.read(path)));
      }
      return finished.get(identity);
    } catch (InvalidPathException e) {
      diagnostics.error(quoted, "this is not a file's path: " + e.getReason());
    } catch (FanException e) {
      for (Diagnostic cause : e.diagnostics()) {
        diagnostics.error(quoted, "cannot import " + cause.message());
      }
    }
    return null;
  }

  /** One path for each file, however it is reached. Unsaved text has only its name. */
  private static Path identity(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path.toAbsolutePath().normalize();
    }
  }
}
