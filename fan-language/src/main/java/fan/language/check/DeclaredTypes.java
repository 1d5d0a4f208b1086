package fan.language.check;

import fan.language.source.Spelling;
import fan.language.syntax.Declaration;
import fan.language.syntax.Term;
import fan.language.syntax.TypeTerm;
import fan.language.tree.Expr;
import fan.language.tree.ExternSizes;
import fan.language.tree.Type;
import java.lang.reflect.Method;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Reads the types that headers and externs declare.
 *
 * @param openScalar what a {@code Scalar} is if nothing settles it, in the program that is run
 */
record DeclaredTypes(Solver solver, Type.@Nullable Scalar openScalar) {
  private static final List<String> NAMES =
      List.of("Int", "Real", "Bool", "Word", "Scalar", "Array");

  OpenType data(TypeTerm term) {
    OpenType type = read(term);
    if (!Unifier.unify(type, Unknown.data())) {
      solver.error(
          term.span(), "inputs, outputs and arrays hold data, so this cannot be a function");
      return Unknown.data();
    }
    return type;
  }

  Definition.Outline outline(Declaration.Extern extern, ClassPath classPath) {
    OpenType type = read(extern.type());
    OptionalDouble cost =
        switch (extern.cost()) {
          case null -> OptionalDouble.empty();
          case Term.Whole whole -> OptionalDouble.of(whole.value().doubleValue());
          case Term.Decimal decimal -> OptionalDouble.of(decimal.value());
          case Term other -> {
            solver.error(other.span(), "a cost is a plain number, as in `cost 40`");
            yield OptionalDouble.empty();
          }
        };
    if (type.arity() == 0) {
      solver.error(
          extern.type().span(),
          "an extern is a function, so its type needs a `->`; or make it an input");
    }
    String name = extern.name().text();
    Method method =
        type.arity() == 0 ? null : new JavaBinding(extern, type, solver).find(classPath);
    ExternSizes sizes =
        method == null ? ExternSizes.NONE : DeclaredSizes.ofMethod(extern.type(), solver);
    return new Definition.Outline(
        List.of(),
        type,
        () ->
            Typed.of(
                type,
                extern.span(),
                () -> new Expr.Extern(name, type.close(), cost, method, sizes, extern.span())));
  }

  private OpenType read(TypeTerm term) {
    return switch (term) {
      case TypeTerm.Named named -> scalar(named);
      case TypeTerm.Tuple tuple ->
          new OpenType.Tuple(tuple.components().stream().map(this::read).toList());
      case TypeTerm.Function function ->
          new OpenType.Function(read(function.parameter()), read(function.result()));
      case TypeTerm.Array array -> {
        if (array.sizes().size() > 2) {
          solver.error(
              array.span(),
              "an array has one or two dimensions; nest arrays for more, as in `Array k (Array (n, m) T)`");
        }
        OpenType index =
            array.sizes().size() == 1 ? OpenType.Scalar.INT : OpenType.Tuple.INDEX_PAIR;
        yield new OpenType.Array(index, data(array.element()));
      }
    };
  }

  private OpenType scalar(TypeTerm.Named named) {
    if (named.name().equals("Scalar")) {
      return Unknown.of(openScalar == null ? Kind.SCALAR : Kind.SCALAR.preferring(openScalar));
    }
    for (Type.Scalar scalar : Type.Scalar.values()) {
      if (scalar.toString().equals(named.name())) {
        return new OpenType.Scalar(scalar);
      }
    }
    String hint = Spelling.hint(named.name(), NAMES);
    solver.error(
        named.span(),
        "there is no type `%s`%s"
            .formatted(
                named.name(),
                hint.isEmpty()
                    ? "; use Int, Real, Bool, Word, Scalar, a tuple or `Array n T`"
                    : hint));
    return Unknown.data();
  }
}
