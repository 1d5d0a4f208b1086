package fan.language.check;

import static java.util.stream.Collectors.joining;

import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Types and their mismatches, in a user's words. */
final class TypeWords {
  private TypeWords() {}

  static String mismatch(String who, OpenType needed, OpenType actual) {
    String wanted = describe(needed);
    String given = describe(actual);
    if (wanted.equals(given) || isOpen(needed) || isOpen(actual)) {
      return who + " needs a type here that would have to contain itself; check the arguments";
    }
    return who + " needs " + wanted + " here, but this is " + given + advice(needed, actual);
  }

  /** Such a type fails to unify only with one that contains it. */
  private static boolean isOpen(OpenType type) {
    return type.known() instanceof Unknown unknown && unknown.kind().equals(Kind.ANY);
  }

  /** With its article: "an array of Int". */
  static String describe(OpenType type) {
    return switch (type.known()) {
      case Unknown unknown -> describe(unknown.kind());
      case OpenType.Scalar(Type.Scalar scalar) ->
          (scalar == Type.Scalar.INT ? "an " : "a ") + scalar;
      case OpenType.Tuple tuple -> "a tuple " + brief(tuple);
      case OpenType.Array array -> {
        String rank =
            switch (array.index().known()) {
              case OpenType.Tuple _ -> "a two-dimensional array";
              case Unknown _ -> "an array";
              default -> "a one-dimensional array";
            };
        String element = brief(array.element());
        yield element.equals("_") ? rank : rank + " of " + element;
      }
      case OpenType.Function function -> "a function " + brief(function);
    };
  }

  private static String describe(Kind kind) {
    if (kind.tuples() == Kind.Components.TWO_INTS) {
      return "an Int or a pair of Ints";
    }
    if (kind.forms().containsAll(Kind.DATA.forms())) {
      return kind.allows(Form.FUNCTION) ? "a value" : "data (no function)";
    }
    List<String> choices = new ArrayList<>();
    boolean number = kind.forms().containsAll(Kind.NUMBER.forms());
    if (number) {
      choices.add(kind.allows(Form.BOOL) ? "a scalar" : "a number");
    }
    for (Form form : kind.forms()) {
      Type.Scalar scalar = form.scalar();
      if (scalar == null) {
        choices.add((form == Form.ARRAY ? "an " : "a ") + form.name().toLowerCase(Locale.ROOT));
      } else if (!number) {
        choices.add(describe(new OpenType.Scalar(scalar)));
      }
    }
    return String.join(" or ", choices);
  }

  private static String brief(OpenType type) {
    return switch (type.known()) {
      case Unknown unknown -> unknown.kind().forms().equals(Kind.NUMBER.forms()) ? "number" : "_";
      case OpenType.Scalar scalar -> scalar.scalar().toString();
      case OpenType.Tuple tuple ->
          tuple.components().stream().map(TypeWords::brief).collect(joining(", ", "(", ")"));
      case OpenType.Array array ->
          (array.index().known() instanceof OpenType.Tuple ? "Array (_, _) " : "Array _ ")
              + operand(array.element());
      case OpenType.Function function ->
          operand(function.parameter()) + " -> " + brief(function.result());
    };
  }

  private static String operand(OpenType type) {
    boolean compound =
        type.known() instanceof OpenType.Array || type.known() instanceof OpenType.Function;
    return compound ? "(" + brief(type) + ")" : brief(type);
  }

  /** How to get from one type to the other, where there is a usual way. */
  static String advice(OpenType needed, OpenType actual) {
    if (actual.isSurelyFunction() && !needed.mayBe(Form.FUNCTION)) {
      return "; is an argument missing?";
    }
    if (actual.isSurelyScalar()) {
      return conversion(needed, actual);
    }
    if (actual.known() instanceof OpenType.Array given) {
      if (!(needed.known() instanceof OpenType.Array wanted)) {
        boolean ofElements = needed.isSurelyScalar() || needed.mayBe(Form.BOOL);
        return ofElements ? "; use `map` to work on each element" : "";
      }
      if (!Unifier.couldUnify(wanted.index(), given.index())) {
        return "; `rows` and `grid` convert between two dimensions and an array of arrays";
      }
      return given.element().isSurelyScalar() ? conversion(wanted.element(), given.element()) : "";
    }
    return actual.known() instanceof OpenType.Tuple && needed.known() instanceof OpenType.Array
        ? "; `pair` makes an array of tuples from a tuple of arrays"
        : "";
  }

  private static String conversion(OpenType needed, OpenType actual) {
    if (needed.mayBe(Form.INT)) {
      return actual.mayBe(Form.REAL)
          ? "; convert with `floor`, `round` or `int`, or the other side with `real`"
          : "; convert with `int`";
    }
    if (needed.mayBe(Form.REAL)) {
      return "; convert with `real`";
    }
    if (needed.mayBe(Form.WORD)) {
      return "; convert with `word`";
    }
    return needed.mayBe(Form.BOOL) ? "; compare it, as in `x != 0`" : "";
  }
}
