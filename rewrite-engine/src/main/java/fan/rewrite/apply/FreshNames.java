package fan.rewrite.apply;

import fan.language.syntax.Declaration;
import fan.language.syntax.SourceFile;
import fan.language.syntax.Target;
import fan.language.tree.Binder;
import fan.rewrite.term.Layout;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Names for new equations and definitions that nothing in the program or its file has. */
final class FreshNames {
  private final Layout layout;
  private final Set<String> freed;
  private final Set<String> taken = new HashSet<>();

  /** The freed names are those of equations that are about to go. */
  FreshNames(Layout layout, Set<String> freed) {
    this.layout = layout;
    this.freed = freed;
    reserve(layout.program().written().declarations());
  }

  private void reserve(List<Declaration> declarations) {
    for (Declaration declaration : declarations) {
      switch (declaration) {
        case Declaration.Equation e ->
            e.target().names().stream().map(Target.Name::text).forEach(taken::add);
        case Declaration.Extern extern -> taken.add(extern.name().text());
        case Declaration.Program program -> {
          taken.add(program.name().text());
          reserve(program.where());
        }
        case Declaration.Import(_, SourceFile file, _, _) ->
            reserve(file == null ? List.of() : file.declarations());
        case Declaration.Assume _ -> {}
      }
    }
  }

  /** A variable like this one, under its own name or else with a number after it. */
  Binder like(Binder wish) {
    String stem = wish.name().replaceFirst("[0-9]{1,6}$", "");
    String name = wish.name();
    int number = stem.equals(name) ? 1 : Integer.parseInt(name.substring(stem.length()));
    while ((layout.hasName(name) && !freed.contains(name)) || !taken.add(name)) {
      number++;
      name = stem + number;
    }
    return Binder.named(name, wish.type(), wish.span());
  }
}
