package fan.language.parse;

import fan.language.source.FanException;
import fan.language.source.Span;
import fan.language.syntax.Term;
import fan.language.tree.Skeleton;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** Groups a flat sequence of operands and operators by their {@link Fixity}. */
final class OperatorChain {
  private record Piece(Term term, Span extent, boolean isOperator) {
    Term.Name operator() {
      return (Term.Name) term;
    }

    Fixity fixity() {
      return Fixity.of(operator().text());
    }

    boolean isMinus() {
      return isOperator && operator().text().equals("-");
    }
  }

  private final List<Piece> pieces = new ArrayList<>();

  /** Where each {@code using} stands, by the number of the pieces before it. */
  private final NavigableMap<Integer, Span> usings = new TreeMap<>();

  private int at;

  /** The extent includes any brackets, which the term's own span leaves out. */
  void addOperand(Term operand, Span extent) {
    pieces.add(new Piece(operand, extent, false));
  }

  void addOperator(Term.Name operator) {
    pieces.add(new Piece(operator, operator.span(), true));
  }

  /** The next operand is a strategy's name. */
  void addUsing(Span word) {
    usings.put(pieces.size(), word);
  }

  Term term() {
    if (usings.isEmpty()) {
      return group(Fixity.OR);
    }
    Term term = between(0, usings.firstKey());
    for (int start : usings.keySet()) {
      Integer next = usings.higherKey(start);
      term = under(term, start, next == null ? pieces.size() : next);
    }
    return term;
  }

  private Term between(int from, int to) {
    OperatorChain part = new OperatorChain();
    part.pieces.addAll(pieces.subList(from, to));
    return part.term();
  }

  /** The strategy that these pieces spell, as a function of its number and the term. */
  private Term under(Term governed, int from, int to) {
    Span word = pieces.get(from).extent;
    Term.Name name =
        new Term.Name("using " + word.text(), Objects.requireNonNull(usings.get(from)).to(word));
    boolean bare = name.text().equals(Skeleton.USING_SEQ.spelling());
    if (bare && to > from + 1) {
      throw new FanException(
          pieces.get(from + 1).extent,
          "nothing follows `using seq`; put brackets around what it governs, as in `(e using seq) + 1`");
    }
    if (!bare && to == from + 1) {
      boolean estimate = name.text().equals(Skeleton.USING_LARGEST_FIRST.spelling());
      throw new FanException(
          name.span(),
          "`%s` needs %s after it"
              .formatted(
                  name.text(),
                  estimate ? "a function that estimates each task's work" : "a number"));
    }
    List<Term> arguments = bare ? List.of(governed) : List.of(between(from + 1, to), governed);
    return new Term.Apply(name, arguments, pieces.getFirst().extent.to(pieces.get(to - 1).extent));
  }

  /** What the sequence means between brackets, where it may also be a section. */
  Term bracketed(Span brackets) {
    if (!usings.isEmpty()) {
      return term();
    }
    Piece first = pieces.getFirst();
    if (first.isOperator && pieces.size() == 1) {
      return new Term.Name(first.operator().text(), brackets);
    }
    if (first.isOperator && !first.isMinus()) {
      at = 1;
      return section(first, first.fixity().right(), false, brackets);
    }
    if (pieces.getLast().isOperator && !pieces.get(pieces.size() - 2).isOperator) {
      Piece last = pieces.removeLast();
      return section(last, last.fixity().left(), true, brackets);
    }
    return term();
  }

  private Term section(Piece operator, Fixity loosest, boolean operandOnLeft, Span brackets) {
    Term operand = group(loosest);
    if (at < pieces.size()) {
      throw new FanException(
          operator.extent,
          "`%s` has nothing on its %s; add a value there, or, for a section, put its other operand in brackets"
              .formatted(operator.extent.text(), operandOnLeft ? "right" : "left"));
    }
    return new Term.Section(operator.operator(), operand, operandOnLeft, brackets);
  }

  private Term group(Fixity loosest) {
    int start = at;
    Term left = operand();
    boolean compared = false;
    while (at < pieces.size() && !pieces.get(at).fixity().isLooserThan(loosest)) {
      Piece operator = pieces.get(at++);
      if (compared && operator.fixity() == Fixity.COMPARISON) {
        throw new FanException(
            operator.extent,
            "comparisons do not chain; join them with `and`, or add the `;` if an equation ends"
                + " before this one");
      }
      compared = operator.fixity() == Fixity.COMPARISON;
      Term right = group(operator.fixity().right());
      left = new Term.Infix(operator.operator(), left, right, extentFrom(start));
    }
    return left;
  }

  private Term operand() {
    int start = at;
    if (at < pieces.size() && pieces.get(at).isMinus()) {
      at++;
      Term negated = group(Fixity.NEGATION);
      return new Term.Negate(negated, extentFrom(start));
    }
    List<Term> terms = new ArrayList<>();
    while (at < pieces.size() && !pieces.get(at).isOperator) {
      terms.add(pieces.get(at++).term);
    }
    if (terms.isEmpty()) {
      throw missingOperand();
    }
    Term function = terms.removeFirst();
    return terms.isEmpty()
        ? function
        : new Term.Apply(function, List.copyOf(terms), extentFrom(start));
  }

  private FanException missingOperand() {
    Span operator = pieces.get(Math.max(0, at - 1)).extent;
    String text = operator.text();
    return new FanException(
        operator,
        "`%s` has nothing on its %s; add a value there, or write `(%s)` to use it as a function"
            .formatted(text, at == 0 ? "left" : "right", text));
  }

  private Span extentFrom(int start) {
    return pieces.get(start).extent.to(pieces.get(at - 1).extent);
  }
}
