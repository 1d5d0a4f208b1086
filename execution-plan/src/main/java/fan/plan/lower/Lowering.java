package fan.plan.lower;

import fan.language.data.Fault;
import fan.language.size.Shape;
import fan.language.size.Size;
import fan.language.source.Span;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Counted;
import fan.plan.Pass;
import fan.plan.Step;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes one block's steps in the kernel form, and holds the leaves of its values. A block may be
 * written several times, as for a stencil's edge and its interior.
 */
final class Lowering {
  final Builder builder;
  final Leaves leaves;
  final Routines routines;
  final Setting setting;

  /** Where arrays that will become elements of a larger one are to be stored at once. */
  final Map<Value, Storage.Destination> destinations = new HashMap<>();

  /** Where Reals are watched, those of this block that cannot be NaN. */
  final Set<Atom> watchedNumbers = new HashSet<>();

  private final @Nullable Lowering outer;
  private final Map<Value, List<Leaf>> values = new HashMap<>();
  private final Map<Size, Atom> sizes = new HashMap<>();

  Lowering(Builder builder, Routines routines, Setting setting) {
    this(builder, routines, setting, null);
  }

  private Lowering(Builder builder, Routines routines, Setting setting, @Nullable Lowering outer) {
    this.builder = builder;
    this.leaves = new Leaves(builder);
    this.routines = routines;
    this.setting = setting;
    this.outer = outer;
  }

  Lowering inner(Setting inside) {
    return new Lowering(builder, routines, inside, this);
  }

  /** Writes a block inside this one. */
  List<Leaf> apply(Block block, List<Leaf> arguments) {
    return inner(setting).write(block, arguments);
  }

  /** Writes the block that this lowering is for. */
  List<Leaf> write(Block block, List<Leaf> arguments) {
    bind(block.parameters(), arguments);
    if (routines.probes == null) {
      List<Step> steps = block.steps();
      for (int at = 0; at < steps.size(); at++) {
        if (at + 1 < steps.size()
            && routines.fidelity != Fidelity.COUNTED
            && Conditions.areJoined(steps.get(at), steps.get(at + 1))) {
          Conditions.write(this, (Step.Choose) steps.get(at), (Step.Choose) steps.get(++at));
        } else {
          write(steps.get(at));
        }
      }
    } else {
      routines.probes.write(this, block);
    }
    return leavesOf(block.results());
  }

  void write(Step step) {
    bind(step.results(), lower(step));
  }

  private List<Leaf> lower(Step step) {
    Span place = step.origin().span();
    return switch (step) {
      case Step.Compute s -> List.of(new Leaf.Single(new Arithmetic(this, s).lower()));
      case Step.Index s -> {
        List<Atom> index = Leaves.atoms(leavesOf(s.index()));
        yield leaves.at(leavesOf(s.array()), leaves.checkedIndex(index, sizesOf(s.array()), place));
      }
      case Step.Elements s -> elements(s);
      case Step.Arrange s -> counted(s, new Views(this, s).lower());
      case Step.Project s -> project(s);
      case Step.Rearrange s -> rearrange(s);
      case Step.Delayed s -> sizesOnly(s);
      case Step.Sort s -> sort(s);
      case Step.Scatter s -> new Scatters(this, s).lower();
      case Pass s when s.schedule().makesTasks() && setting.spread() != Setting.Spread.NOTHING ->
          new TaskPass(this, s).lower();
      case Pass s -> new PassLowering(this, s).lower();
      case Step.Choose s -> choose(s);
      case Step.Loop s -> new Loops(this, s).lower();
      case Step.Call s -> routines.call(this, s);
      case Step.Close s -> routines.close(this, s);
      case Step.Invoke s -> routines.invoke(this, s);
      case Step.Reserve _ -> List.of(new Leaf.Single(builder.op(Op.NEW_CELL, Kind.HANDLE)));
      case Step.Force s -> routines.force(this, s);
      case Step.Extern s -> Primitives.call(this, s);
      case Step.Primitive s -> Primitives.lower(this, s);
      case Step.Sizes s -> new HeaderChecks(this, s).lower();
    };
  }

  /** Tells of an amount at a place of the program, if this is the code of a run that counts. */
  void count(Span place, Supplier<Atom> amount) {
    if (routines.fidelity == Fidelity.COUNTED) {
      count(place, Counted.AMOUNT, amount.get());
    }
  }

  @SuppressWarnings("EnumOrdinal")
  void count(Span place, Counted what, Atom amount) {
    builder.effect(
        Op.TELL, Site.of(Fault.INDEX, place), List.of(Constant.index(what.ordinal()), amount));
  }

  private List<Leaf> counted(Step.Arrange view, List<Leaf> array) {
    if (Set.of(Skeleton.COPY, Skeleton.IOTA, Skeleton.SLICE).contains(view.skeleton())) {
      count(view.origin().span(), () -> array.getFirst().sizes().getFirst());
    }
    return array;
  }

  private List<Leaf> elements(Step.Elements literal) {
    List<Atom> length = List.of(Constant.index(literal.elements().size()));
    Storage storage = new Storage(this, literal.result(), length, literal.origin().span());
    for (int i = 0; i < literal.elements().size(); i++) {
      storage.put(Constant.index(i), leavesOf(literal.elements().get(i)));
    }
    return storage.finish(length);
  }

  private List<Leaf> project(Step.Project view) {
    List<Type> types = ((Type.Tuple) ((Type.Array) view.array().type()).element()).components();
    int from = types.subList(0, view.component()).stream().mapToInt(t -> Form.of(t).size()).sum();
    return leavesOf(view.array()).subList(from, from + Form.of(view.result().type()).size());
  }

  private List<Leaf> rearrange(Step.Rearrange view) {
    List<Atom> extent = sizesOf(view.array());
    Lowering reader = inner(setting.with(Setting.Spread.NOTHING));
    UnaryOperator<List<Atom>> source =
        index -> {
          List<Atom> own = index.stream().map(each -> builder.convert(Kind.LONG, each)).toList();
          List<Atom> found = Leaves.atoms(reader.apply(view.function(), Leaves.singles(own)));
          return leaves.checkedIndex(found, extent, view.origin().span());
        };
    builder.each(
        extent.getFirst(),
        i -> {
          if (extent.size() == 1) {
            List<Atom> _ = source.apply(List.of(i));
          } else {
            builder.each(
                extent.getLast(),
                j -> {
                  List<Atom> _ = source.apply(List.of(i, j));
                });
          }
        });
    // A function that reads other views would multiply the code at each link of a chain.
    boolean cheap =
        !Workload.contains(
            view, step -> !(step instanceof Step.Compute || step instanceof Step.Choose));
    return leavesOf(view.array()).stream()
        .map(leaf -> Views.reindex(leaves, leaf, extent.size(), extent, source))
        .<Leaf>map(leaf -> cheap ? leaf : leaves.stored(leaf, view.origin().span()))
        .toList();
  }

  private List<Leaf> sizesOnly(Step.Delayed delayed) {
    List<Atom> extent = sizesOf(delayed.like());
    return Form.of(delayed.result().type()).stream()
        .<Leaf>map(form ->
            leaves.view(
                form.kind(),
                extent,
                _ -> {
                  throw new IllegalStateException("a delayed array has no elements to read");
                }))
        .toList();
  }

  private List<Leaf> sort(Step.Sort sort) {
    List<Type.Leaf> types = sort.array().type().leaves();
    Atom columns = builder.op(Op.ALLOCATE, Kind.HANDLES, Constant.index(types.size()));
    Atom unsigned = builder.op(Op.ALLOCATE, Kind.BOOLS, Constant.index(types.size()));
    List<Leaf> sorted = new ArrayList<>();
    for (Leaf leaf : leavesOf(sort.array())) {
      Atom column = Constant.index(sorted.size());
      boolean word = types.get(sorted.size()).scalar() == Type.Scalar.WORD;
      Leaf.Dense copy = leaves.copyOf(leaf, sort.origin().span());
      builder.effect(Op.STORE, columns, column, copy.buffer());
      builder.effect(Op.STORE, unsigned, column, Constant.truth(word));
      sorted.add(copy);
    }
    builder.effect(Op.SORT, columns, unsigned);
    return sorted;
  }

  private List<Leaf> choose(Step.Choose choice) {
    Span place = choice.origin().span();
    Atom condition = atomOf(choice.condition());
    if (routines.fidelity == Fidelity.COUNTED) {
      count(
          place,
          Counted.CONDITION,
          builder.op(Op.SELECT, condition, Constant.whole(1), Constant.whole(0)));
    }
    if (condition instanceof Constant) {
      return apply(condition.is(1) ? choice.whenTrue() : choice.whenFalse(), List.of());
    }
    return Leaves.unpack(
        Form.of(choice.results()),
        builder.choose(
            condition,
            () -> leaves.pack(apply(choice.whenTrue(), List.of()), place),
            () -> leaves.pack(apply(choice.whenFalse(), List.of()), place)));
  }

  /** Stand-ins for values that will never be looked at. */
  static List<Atom> nothing(List<Kind> kinds) {
    return kinds.stream().<Atom>map(kind -> new Constant(kind, 0)).toList();
  }

  void bind(List<Value> targets, List<Leaf> all) {
    int next = 0;
    for (Value target : targets) {
      int count = target.isArray() ? Form.of(target.type()).size() : 1;
      List<Leaf> own = all.subList(next, next + count);
      next += count;
      values.put(target, own);
      if (target.shape() instanceof Shape.Scalar(Size value) && value != null) {
        sizes.put(value, own.getFirst().atom());
      } else if (target.isArray()) {
        List<Size> names = target.shape().sizesInside();
        List<Atom> known = own.getFirst().sizes();
        for (int axis = 0; axis < known.size(); axis++) {
          sizes.put(names.get(axis), known.get(axis));
        }
      }
    }
  }

  /** The number that a size of the plan stands for, if some value here has shown it. */
  @Nullable Atom atomFor(Size size) {
    Atom own = sizes.get(size);
    return own != null || outer == null ? own : outer.atomFor(size);
  }

  List<Leaf> leavesOf(Value value) {
    if (value.constant().isPresent()) {
      Kind kind = Kind.of((Type.Scalar) value.type());
      return List.of(new Leaf.Single(new Constant(kind, value.constant().getAsLong())));
    }
    List<Leaf> own = values.get(value);
    return own != null ? own : Objects.requireNonNull(outer, value::toString).leavesOf(value);
  }

  List<Leaf> leavesOf(List<Value> several) {
    return Stmts.flatten(several.stream().map(this::leavesOf).toList());
  }

  Atom atomOf(Value scalar) {
    return leavesOf(scalar).getFirst().atom();
  }

  /** Those of the outermost array. */
  List<Atom> sizesOf(Value array) {
    return leavesOf(array).getFirst().sizes().subList(0, ((Type.Array) array.type()).rank());
  }
}
