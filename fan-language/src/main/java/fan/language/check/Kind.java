package fan.language.check;

import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an unknown type may turn out to be.
 *
 * @param tuples what its components must be, should it be a tuple
 * @param preferred its default, if that is still among the forms
 */
record Kind(Set<Form> forms, Components tuples, @Nullable Form preferred) {

  /** Each asks more than the one before. */
  enum Components {
    ANY,
    DATA,
    TWO_INTS
  }

  static final Kind ANY = new Kind(EnumSet.allOf(Form.class), Components.ANY, null);
  static final Kind DATA =
      new Kind(EnumSet.complementOf(EnumSet.of(Form.FUNCTION)), Components.DATA, null);
  static final Kind INDEX = new Kind(EnumSet.of(Form.INT, Form.TUPLE), Components.TWO_INTS, null);
  static final Kind SCALAR = of(ScalarOp.Domain.ALL);
  static final Kind NUMBER = of(ScalarOp.Domain.NUMBERS);
  static final Kind FUNCTION = of(Form.FUNCTION);

  static Kind of(Form first, Form... others) {
    return new Kind(EnumSet.of(first, others), Components.ANY, null);
  }

  static Kind of(ScalarOp.Domain domain) {
    Set<Form> forms = EnumSet.noneOf(Form.class);
    domain.types().forEach(scalar -> forms.add(Form.of(scalar)));
    return new Kind(forms, Components.ANY, null);
  }

  boolean allows(Form form) {
    return forms.contains(form);
  }

  Kind or(Form form) {
    Set<Form> more = EnumSet.copyOf(forms);
    more.add(form);
    return new Kind(more, tuples, preferred);
  }

  /** This kind, and tuples too if the operation takes them. */
  Kind orTuplesFor(ScalarOp op) {
    boolean takesTuples =
        TupleOperations.goesByComponent(op) || TupleOperations.isLexicographic(op);
    return takesTuples ? new Kind(or(Form.TUPLE).forms, Components.DATA, preferred) : this;
  }

  Kind preferring(Type.Scalar scalar) {
    return new Kind(forms, tuples, Form.of(scalar));
  }

  /** What both allow, which may be nothing. */
  Kind and(Kind other) {
    Set<Form> both = EnumSet.copyOf(forms);
    both.retainAll(other.forms);
    // Only a huge literal prefers Word of its own accord, and a header's wish goes before that.
    boolean keep = other.preferred == null || (preferred != null && preferred != Form.WORD);
    return new Kind(
        both,
        tuples.compareTo(other.tuples) >= 0 ? tuples : other.tuples,
        keep ? preferred : other.preferred);
  }

  /** The scalar type that it must be, if it leaves no choice. */
  Type.@Nullable Scalar onlyScalar() {
    return forms.size() == 1 ? forms.iterator().next().scalar() : null;
  }

  Type fallback() {
    Form form = preferred != null && allows(preferred) ? preferred : forms.iterator().next();
    Type.Scalar scalar = form.scalar();
    if (scalar != null) {
      return scalar;
    }
    return switch (form) {
      case TUPLE -> new Type.Tuple(List.of(Type.Scalar.INT, Type.Scalar.INT));
      case ARRAY -> new Type.Array(1, Type.Scalar.INT);
      default -> new Type.Function(Type.Scalar.INT, Type.Scalar.INT);
    };
  }
}
