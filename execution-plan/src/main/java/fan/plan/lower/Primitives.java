package fan.plan.lower;

import fan.language.data.Fault;
import fan.language.size.Size;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.ExternSizes;
import fan.plan.Step;
import fan.plan.TaskGrain;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmts;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The steps that are calls of the runtime, or of the user's Java. */
final class Primitives {
  private Primitives() {}

  static List<Leaf> lower(Lowering lowering, Step.Primitive step) {
    Builder builder = lowering.builder;
    return switch (step.kind()) {
      case BOX ->
          List.of(
              new Leaf.Single(
                  box(
                      builder,
                      lowering.leaves.pack(
                          lowering.leavesOf(step.operands()), step.origin().span()))));
      case UNBOX ->
          unbox(builder, lowering.atomOf(step.operands().getFirst()), Form.of(step.results()));
      case WANTS_TASKS ->
          List.of(
              new Leaf.Single(
                  lowering.setting.spread() == Setting.Spread.NOTHING
                      ? Constant.TRUE
                      : wantsParts(lowering, step.operands())));
      case OWN -> own(lowering, step.operands().getFirst(), step.origin().span());
      case RELEASE -> {
        for (Value array : step.operands()) {
          builder.when(
              isReleased(lowering, array),
              () ->
                  lowering
                      .leavesOf(array)
                      .forEach(leaf ->
                          builder.effect(
                              Op.RELEASE,
                              lowering.leaves.stored(leaf, step.origin().span()).buffer())));
        }
        yield List.of();
      }
      case ENTER_SEQ, LEAVE_SEQ -> {
        builder.effect(
            Op.STAY_ALONE, Constant.index(step.kind() == Step.Primitive.Kind.ENTER_SEQ ? 1 : -1));
        yield List.of();
      }
    };
  }

  private static Atom isReleased(Lowering lowering, Value array) {
    return lowering.builder.op(
        Op.LESS_OR_EQUAL,
        Constant.index(TaskGrain.SHORTEST_RELEASED),
        lowering.sizesOf(array).getFirst());
  }

  private static List<Leaf> own(Lowering lowering, Value array, Span place) {
    Leaves leaves = lowering.leaves;
    List<Leaf> given = lowering.leavesOf(array);
    return Leaves.unpack(
        Form.of(array.type()),
        lowering.builder.choose(
            isReleased(lowering, array),
            () ->
                leaves.pack(
                    given.stream().<Leaf>map(leaf -> leaves.copyOf(leaf, place)).toList(), place),
            () -> leaves.pack(given, place)));
  }

  static Atom wantsTasks(Builder builder) {
    return builder.op(Op.WANTS_TASKS, Kind.BOOL, Constant.index(TaskGrain.MOST_WAITING_BATCHES));
  }

  private static Atom wantsParts(Lowering lowering, List<Value> operands) {
    return lowering.builder.op(
        Op.WANTS_PARTS,
        Kind.BOOL,
        Constant.index(TaskGrain.MOST_WAITING_BATCHES),
        Constant.index((int) operands.getFirst().constant().orElseThrow()),
        lowering.atomOf(operands.getLast()));
  }

  private static Atom box(Builder builder, List<Atom> atoms) {
    Atom content = builder.op(Op.ALLOCATE, Kind.HANDLES, Constant.index(atoms.size()));
    for (int i = 0; i < atoms.size(); i++) {
      builder.effect(Op.STORE, content, Constant.index(i), atoms.get(i));
    }
    return builder.op(Op.CAST, Kind.HANDLE, content);
  }

  private static List<Leaf> unbox(Builder builder, Atom handle, List<Form> forms) {
    Atom content = builder.op(Op.CAST, Kind.HANDLES, handle);
    List<Atom> atoms = new ArrayList<>();
    for (Kind kind : Form.packed(forms)) {
      atoms.add(builder.op(Op.PEEK, kind, content, Constant.index(atoms.size())));
    }
    return Leaves.unpack(forms, atoms);
  }

  /**
   * A copy, so that the method cannot change what others read, unless nothing else will read it.
   */
  private static Atom bufferFor(Lowering lowering, Step.Extern call, Value array) {
    Builder builder = lowering.builder;
    Leaf leaf = lowering.leavesOf(array).getFirst();
    Supplier<List<Atom>> copy =
        () -> List.of(lowering.leaves.copyOf(leaf, call.origin().span()).buffer());
    if (!call.spent().contains(array) || !(leaf instanceof Leaf.Dense dense)) {
      return copy.get().getFirst();
    }
    Atom whole =
        builder.op(
            Op.EQUAL, dense.sizes().getFirst(), builder.op(Op.LENGTH, Kind.INDEX, dense.buffer()));
    return builder
        .choose(
            builder.op(Op.AND, whole, isReleased(lowering, array)),
            () -> List.of(dense.buffer()),
            copy)
        .getFirst();
  }

  private static void checkSizes(
      Builder builder, Step.Extern call, List<Atom> values, boolean ofResult) {
    Span place = call.origin().span();
    ExternSizes sizes = call.function().sizes();
    Map<Binder, Atom> lengths = new HashMap<>();
    for (int i = 0; i < values.size(); i++) {
      if (!values.get(i).kind().isScalar()) {
        Atom length = builder.op(Op.LENGTH, Kind.INDEX, values.get(i));
        lengths.put(sizes.lengths().get(i), builder.convert(Kind.LONG, length));
      }
    }
    Site overflow = Site.of(Fault.OVERFLOW, place);
    for (ExternSizes.Demand demand : sizes.demands(ofResult)) {
      List<Atom> both =
          Stream.of(Size.of(sizes.lengths().get(demand.position())), demand.expected())
              .map(size -> HeaderChecks.evaluate(builder, size, lengths, overflow))
              .toList();
      Site site = new Site(place, n -> demand.broken(place, call.function().name(), n[0], n[1]));
      builder.check(builder.op(Op.EQUAL, both.getFirst(), both.getLast()), site, both);
    }
  }

  static List<Leaf> call(Lowering lowering, Step.Extern call) {
    Builder builder = lowering.builder;
    Span place = call.origin().span();
    List<Form> forms = Form.of(call.results());
    Site site = new Site(place, _ -> Fault.EXTERN.at(place, call.function().name()));
    Method method = call.function().method();
    if (method == null) {
      builder.check(Constant.FALSE, site, List.of());
      return Leaves.unpack(forms, Lowering.nothing(Form.packed(forms)));
    }
    List<Atom> operands =
        new ArrayList<>(List.of(Constant.index(lowering.routines.numberOf(method))));
    for (Value argument : call.arguments()) {
      operands.add(
          argument.isArray() ? bufferFor(lowering, call, argument) : lowering.atomOf(argument));
    }
    List<Atom> given = Stmts.drop(1, operands);
    checkSizes(builder, call, given, false);
    Atom result = builder.op(Op.EXTERN, Form.packed(forms).getFirst(), operands, site);
    checkSizes(builder, call, Stmts.join(given, List.of(result)), true);
    return Leaves.unpack(
        forms,
        result.kind().isScalar()
            ? List.of(result)
            : List.of(result, Constant.ZERO, builder.op(Op.LENGTH, Kind.INDEX, result)));
  }
}
