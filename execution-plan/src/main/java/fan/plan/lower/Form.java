package fan.plan.lower;

import fan.language.tree.Type;
import fan.plan.Value;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The type of one {@link Leaf}.
 *
 * @param ranks that of each array around it, from the outermost
 */
record Form(Kind kind, List<Integer> ranks) {
  static List<Form> of(List<Value> values) {
    return values.stream().flatMap(value -> of(value.type()).stream()).toList();
  }

  static List<Form> of(Type type) {
    return switch (type) {
      case Type.Scalar scalar -> List.of(new Form(Kind.of(scalar), List.of()));
      case Type.Function _ -> List.of(new Form(Kind.HANDLE, List.of()));
      case Type.Tuple tuple -> tuple.components().stream().flatMap(c -> of(c).stream()).toList();
      case Type.Array array ->
          of(array.element()).stream()
              .map(form -> new Form(form.kind, Stmts.join(List.of(array.rank()), form.ranks)))
              .toList();
    };
  }

  static List<Form> ofElements(Value array) {
    return of(((Type.Array) array.type()).element());
  }

  int axes() {
    return ranks.stream().mapToInt(Integer::intValue).sum();
  }

  /** The kinds of the atoms that {@link Leaves#pack} gives for such leaves. */
  static List<Kind> packed(List<Form> forms) {
    List<Kind> kinds = new ArrayList<>();
    for (Form form : forms) {
      if (form.ranks.isEmpty()) {
        kinds.add(form.kind);
      } else {
        kinds.add(form.kind.buffer());
        kinds.addAll(Collections.nCopies(1 + form.axes(), Kind.INDEX));
      }
    }
    return kinds;
  }

  static boolean areScalars(List<Form> forms) {
    return forms.stream().allMatch(form -> form.ranks.isEmpty() && form.kind.isScalar());
  }
}
