package fan.rewrite;

import fan.language.print.Printer;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Trees;
import fan.rewrite.apply.Patch;
import fan.rewrite.match.Matcher;
import fan.rewrite.rule.Boxes;
import fan.rewrite.term.Layout;
import java.util.ArrayList;
import java.util.List;

/** Writes out a rule's four boxes in the terms of one match. */
final class FilledBoxes {
  private FilledBoxes() {}

  static Boxes refused(Matcher.Found found, Layout layout) {
    Boxes written = found.rule().boxes();
    String from = Printer.print(spelledOut(found.node(), found, layout));
    return new Boxes(from, written.to(), written.conditions(), written.where());
  }

  static Boxes of(Matcher.Found found, Layout layout, List<Patch> patches, List<String> laws) {
    List<String> from = new ArrayList<>();
    List<String> to = new ArrayList<>();
    List<String> where = new ArrayList<>();
    for (Patch patch : patches) {
      from.add(Printer.print(spelledOut(patch.place().node(), found, layout)));
      patch.definitions().forEach(definition -> where.add(Printer.print(definition)));
      for (Binding binding : patch.equations()) {
        (binding.isLazy() ? where : to).add(Printer.print(binding));
      }
      to.add(Printer.print(patch.term()));
    }
    return new Boxes(String.join("\n", from), String.join("\n", to), laws, where);
  }

  /** The term as the pattern saw it, with the values behind the names that it looked through. */
  private static Expr spelledOut(Expr term, Matcher.Found found, Layout layout) {
    if (term instanceof Expr.Variable use && found.lookedThrough().contains(use.binder())) {
      Expr value = layout.lookThrough(use);
      return value == null ? term : spelledOut(value, found, layout);
    }
    return Trees.mapChildren(term, child -> spelledOut(child, found, layout));
  }
}
