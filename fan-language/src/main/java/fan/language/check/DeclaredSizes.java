package fan.language.check;

import fan.language.size.Shape;
import fan.language.size.ShapeRules;
import fan.language.size.Size;
import fan.language.syntax.Term;
import fan.language.syntax.TypeTerm;
import fan.language.tree.Binder;
import fan.language.tree.ExternSizes;
import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads the sizes that headers and externs declare. */
record DeclaredSizes(Solver solver, Function<Term.Name, Binder> variables) {
  private static final Set<ScalarOp> ARITHMETIC =
      Set.of(ScalarOp.ADD, ScalarOp.SUBTRACT, ScalarOp.MULTIPLY, ScalarOp.DIV, ScalarOp.MOD);

  Size read(Term term) {
    if (term instanceof Term.Name name) {
      return Size.of(variables.apply(name));
    }
    if (term instanceof Term.Whole whole && whole.value().bitLength() < Long.SIZE) {
      return Size.of(whole.value().longValue());
    }
    if (term instanceof Term.Infix infix) {
      Optional<ScalarOp> op = ScalarOp.spelt(infix.operator().text()).filter(ARITHMETIC::contains);
      List<Shape> operands =
          List.of(new Shape.Scalar(read(infix.left())), new Shape.Scalar(read(infix.right())));
      if (op.isPresent()
          && ShapeRules.of(op.get(), operands) instanceof Shape.Scalar(var value)
          && value != null) {
        return value;
      }
    }
    if (!(term instanceof Term.Invalid)) {
      solver.error(
          term.span(),
          "a size is a name, a whole number, or a few of them under + - * div and mod");
    }
    return Size.ZERO;
  }

  /** The arguments give the names their values. A size with any other name is whatever comes. */
  static ExternSizes ofMethod(TypeTerm type, Solver solver) {
    Map<String, Binder> names = new HashMap<>();
    DeclaredSizes sizes =
        new DeclaredSizes(
            solver,
            name ->
                names.computeIfAbsent(
                    name.text(), text -> Binder.named(text, Type.Scalar.INT, name.span())));
    List<Binder> lengths = new ArrayList<>();
    Map<Integer, Size> declared = new HashMap<>();
    for (TypeTerm value : valuesIn(type)) {
      if (value instanceof TypeTerm.Array array) {
        declared.put(lengths.size(), sizes.read(array.sizes().getFirst()));
      }
      lengths.add(Binder.named("length" + lengths.size(), Type.Scalar.INT, value.span()));
    }
    int result = lengths.size() - 1;
    Map<Binder, Size> solved = solve(declared, lengths.subList(0, result));
    List<ExternSizes.Demand> demands = new ArrayList<>();
    for (int position = 0; position <= result; position++) {
      Size size = declared.get(position);
      if (size != null && solved.keySet().containsAll(size.variables())) {
        Size expected = size.substitute(name -> solved.getOrDefault(name, Size.ZERO));
        if (!expected.equals(Size.of(lengths.get(position)))) {
          demands.add(new ExternSizes.Demand(position, position == result, expected, size));
        }
      }
    }
    return new ExternSizes(lengths, demands);
  }

  /** Each name that follows from one argument's length, given the names before it. */
  private static Map<Binder, Size> solve(Map<Integer, Size> declared, List<Binder> lengths) {
    Map<Binder, Size> solved = new HashMap<>();
    for (int position = 0; position < lengths.size(); position++) {
      Size size = declared.getOrDefault(position, Size.ZERO);
      List<Binder> open = size.variables().stream().filter(v -> !solved.containsKey(v)).toList();
      if (open.size() == 1 && size.isLinearIn(open.getFirst())) {
        Size value = size.solve(open.getFirst(), Size.of(lengths.get(position)));
        solved.put(
            open.getFirst(), value.substitute(name -> solved.getOrDefault(name, Size.of(name))));
        position = -1;
      }
    }
    return solved;
  }

  private static List<TypeTerm> valuesIn(TypeTerm type) {
    List<TypeTerm> parts =
        switch (type) {
          case TypeTerm.Function function -> List.of(function.parameter(), function.result());
          case TypeTerm.Tuple tuple -> tuple.components();
          case TypeTerm.Named _, TypeTerm.Array _ -> List.of();
        };
    return parts.isEmpty()
        ? List.of(type)
        : parts.stream().flatMap(part -> valuesIn(part).stream()).toList();
  }
}
