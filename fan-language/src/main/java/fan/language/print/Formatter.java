package fan.language.print;

import fan.language.parse.Parser;
import fan.language.source.Diagnostics;
import fan.language.source.Source;
import fan.language.syntax.SourceFile;
import fan.language.syntax.Term;

/** Lays out FAN text in one style. It needs no types, and changes no name and no meaning. */
public final class Formatter {
  private Formatter() {}

  /**
   * The whole file, with all its comments.
   *
   * @throws fan.language.source.FanException if it does not parse
   */
  public static String format(Source source) {
    Diagnostics diagnostics = new Diagnostics();
    SourceFile file = Parser.parse(source, diagnostics);
    diagnostics.throwIfErrors();
    return FileLayout.of(file.declarations(), file.closingComments(), true);
  }

  /** A term on one line. */
  public static String format(Term term) {
    return TermLayout.oneLine(TermLayout.term(term));
  }
}
