package fan.language.parse;

import fan.language.parse.Item.Kind;
import fan.language.source.Diagnostics;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import java.util.ArrayList;
import java.util.List;

/**
 * Sorts a file's items into programs, with their bodies and {@code where}s, and what is outside.
 */
final class Outline {
  private final List<Item> items;
  private final ItemReader reader;
  private final Diagnostics diagnostics;
  private int at;

  Outline(List<Item> items, ItemReader reader, Diagnostics diagnostics) {
    this.items = items;
    this.reader = reader;
    this.diagnostics = diagnostics;
  }

  List<Declaration> declarations() {
    List<Declaration> declarations = new ArrayList<>();
    while (at < items.size()) {
      Item item = items.get(at++);
      if (item.kind() == Kind.HEADER) {
        program(item, declarations);
      } else {
        reader.read(item).ifPresent(declarations::add);
      }
    }
    return List.copyOf(declarations);
  }

  private void program(Item header, List<Declaration> file) {
    Declaration declared = reader.read(header).orElse(null);
    List<Declaration.Equation> body = new ArrayList<>();
    List<Declaration> where = new ArrayList<>();
    for (Declaration declaration : section(header, false)) {
      if (declaration instanceof Declaration.Equation equation) {
        body.add(equation);
      } else {
        diagnostics.error(
            declaration.span(),
            "a program's body holds only equations; move this under `where`, or above the program");
        where.add(declaration);
      }
    }
    if (at < items.size() && items.get(at).kind() == Kind.WHERE) {
      at++;
      where.addAll(section(header, true));
    }
    if (declared instanceof Declaration.Program empty) {
      Span span = header.span().to(items.get(at - 1).span());
      file.add(
          new Declaration.Program(
              empty.name(),
              empty.inputs(),
              empty.outputs(),
              List.copyOf(body),
              List.copyOf(where),
              empty.comments(),
              span));
    } else if (declared != null) {
      file.add(declared);
    }
  }

  /**
   * A section that is indented ends where the indentation does. One that is not, as in a listing
   * copied from the paper, runs to the next program.
   */
  private List<Declaration> section(Item header, boolean afterWhere) {
    List<Declaration> section = new ArrayList<>();
    boolean indented = false;
    boolean flat = false;
    for (; at < items.size(); at++) {
      Item item = items.get(at);
      boolean starts = item.first().startsLine();
      boolean shallow = starts && item.first().indent() <= header.first().indent();
      boolean ends =
          switch (item.kind()) {
            case HEADER, IMPORT -> true;
            case WHERE -> !afterWhere;
            case EQUATION -> shallow && indented;
            case EXTERN, ASSUMPTION -> shallow && (indented || !afterWhere);
          };
      if (ends) {
        break;
      }
      flat |= shallow;
      indented |= !flat && item.first().indent() > header.first().indent();
      reader.read(item).ifPresent(section::add);
    }
    return section;
  }
}
