package fan.language.syntax;

import fan.language.source.Source;
import java.util.List;

/** A parsed file. A file that is imported along two paths is one object. */
public record SourceFile(
    Source source, List<Declaration> declarations, List<String> closingComments) {

  public List<Declaration.Program> programs() {
    return declarations.stream()
        .filter(Declaration.Program.class::isInstance)
        .map(Declaration.Program.class::cast)
        .toList();
  }
}
