package fan.plan;

import fan.language.size.Shape;
import fan.language.size.Size;
import fan.language.tree.Expr;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Plans the arrays in a {@code divide} or a {@code combine} whose elements may differ in shape.
 * Such an array holds a handle for each element, so making it copies none of them. It becomes a
 * regular one, with the check that that takes, only where something needs one.
 */
final class RaggedArrays {
  /**
   * Up to this length, the elements of a written-out array are also kept as values of their own.
   */
  private static final int MOST_LISTED = 16;

  private final Evaluator evaluator;
  private final Map<Value, List<Known>> listed = new HashMap<>();

  RaggedArrays(Evaluator evaluator) {
    this.evaluator = evaluator;
  }

  /** Whether an array of this type that is made here may be ragged. */
  boolean allows(Type type) {
    return evaluator.context().ragged() && holdsArrays(type);
  }

  static boolean holdsArrays(Type type) {
    return type instanceof Type.Array array
        && array.rank() == 1
        && array.element().leaves().stream().anyMatch(leaf -> leaf.rank() > 0);
  }

  static Type.Array typeOf(Known array) {
    return array instanceof Known.Ragged ragged ? ragged.type() : (Type.Array) array.value().type();
  }

  private static Value storeOf(Known array) {
    return array instanceof Known.Ragged ragged ? ragged.handles() : array.value();
  }

  private static Type handleOf(Type element) {
    return new Type.Function(Type.Scalar.BOOL, element);
  }

  private static Size lengthOf(Known array) {
    return ((Shape.Array) storeOf(array).shape()).sizes().getFirst();
  }

  static boolean areHandles(Type type) {
    return type instanceof Type.Array array && !array.element().isData();
  }

  static Type handlesFor(Type array) {
    return new Type.Array(1, handleOf(((Type.Array) array).element()));
  }

  /** An array whose handles no step has defined yet. */
  Known.Ragged blank(Type type, Size length) {
    return heldBy(
        Value.of(handlesFor(type), new Shape.Array(List.of(length), Shape.Scalar.UNKNOWN)), type);
  }

  Known.Ragged heldBy(Value handles, Type type) {
    Type.Array array = (Type.Array) type;
    List<Size> length = ((Shape.Array) handles.shape()).sizes();
    return new Known.Ragged(
        handles, array, new Shape.Array(length, evaluator.shapes.any(array.element())));
  }

  /** Stands for it in a pass, where each element has sizes of its own. */
  Value standIn(Known.Ragged array) {
    return Value.of(array.type(), blank(array.type(), lengthOf(array)).shape());
  }

  private Value box(List<Value> element, Type type, Origin origin) {
    Value handle = Value.of(handleOf(type), Shape.Scalar.UNKNOWN);
    evaluator.add(new Step.Primitive(List.of(handle), Step.Primitive.Kind.BOX, element, origin));
    return handle;
  }

  private List<Value> unbox(Value handle, Origin origin) {
    Type type = ((Type.Function) handle.type()).result();
    List<Value> element = Shapes.values(type, evaluator.shapes.any(type));
    evaluator.add(new Step.Primitive(element, Step.Primitive.Kind.UNBOX, List.of(handle), origin));
    return element;
  }

  private static List<Value> like(List<Value> values) {
    return values.stream().map(value -> Value.of(value.type(), value.shape())).toList();
  }

  /** The stage that defines the values of an element from its handle. */
  Stage opening(List<Value> handle, List<Value> element, Origin origin) {
    List<Value> given = like(handle);
    return new Stage.Map(
        element,
        evaluator.block(given, false, () -> unbox(given.getFirst(), origin)),
        false,
        handle,
        origin);
  }

  /** The stage that gives an element's handle. */
  Stage closing(List<Value> element, Type type, Origin origin) {
    List<Value> given = like(element);
    Block function = evaluator.block(given, false, () -> List.of(box(given, type, origin)));
    return new Stage.Map(like(function.results()), function, false, element, origin);
  }

  /** An array that is written out. */
  Known literal(List<Known> elements, Type.Array type, Expr site) {
    Origin origin = evaluator.origin(site);
    List<List<Value>> values =
        elements.stream()
            .map(each -> evaluator.functions.flatten(each, type.element(), site))
            .toList();
    List<Shape> shapes =
        values.stream()
            .map(each -> Shapes.of(type.element(), each).withoutValues())
            .distinct()
            .toList();
    Size length = Size.of(elements.size());
    Known array;
    if (allows(type) && shapes.size() > 1) {
      array = blank(type, length);
      List<List<Value>> handles =
          values.stream().map(each -> List.of(box(each, type.element(), origin))).toList();
      evaluator.add(new Step.Elements(storeOf(array), handles, origin));
    } else {
      Shape element = shapes.isEmpty() ? evaluator.shapes.any(type.element()) : shapes.getFirst();
      array = new Known.One(Value.of(type, new Shape.Array(List.of(length), element)));
      evaluator.add(new Step.Elements(array.value(), values, origin));
    }
    if (evaluator.speculative && evaluator.context().ragged() && elements.size() <= MOST_LISTED) {
      listed.put(
          storeOf(array), values.stream().map(each -> Known.of(type.element(), each)).toList());
    }
    return array;
  }

  /** The elements of a short array that was written out. Who reads only these needs no array. */
  @Nullable List<Known> elementsOf(Known array) {
    return listed.get(storeOf(array));
  }

  Known index(Known array, List<Value> index, Expr site) {
    List<Known> known = elementsOf(array);
    long position = index.getFirst().constant().orElse(-1);
    if (known != null && position >= 0 && position < known.size()) {
      return known.get((int) position);
    }
    Origin origin = evaluator.origin(site);
    List<Value> results = Shapes.elementOf(storeOf(array));
    evaluator.add(new Step.Index(results, storeOf(array), index, origin));
    return Known.of(
        typeOf(array).element(),
        array instanceof Known.Ragged ? unbox(results.getFirst(), origin) : results);
  }

  /** A pass that applies planner's code to each element. Its result is ragged if it may be. */
  Known map(Known array, Type result, UnaryOperator<Known> function, Schedule schedule, Expr site) {
    Type.Array type = new Type.Array(typeOf(array).rank(), result);
    return allows(type)
        ? mapToHandles(array, type, function, schedule, site)
        : new Known.One(mapToRegular(array, type, function, schedule, site));
  }

  private Known.Ragged mapToHandles(
      Known array, Type.Array type, UnaryOperator<Known> function, Schedule schedule, Expr site) {
    Origin origin = evaluator.origin(site);
    UnaryOperator<Known> boxed =
        each ->
            new Known.One(
                box(
                    evaluator.functions.flatten(function.apply(each), type.element(), site),
                    type.element(),
                    origin));
    return heldBy(mapToRegular(array, (Type.Array) handlesFor(type), boxed, schedule, site), type);
  }

  private Value mapToRegular(
      Known array, Type.Array type, UnaryOperator<Known> function, Schedule schedule, Expr site) {
    Stage stage = stageOver(array, type.element(), function, site);
    Shape each = Shapes.of(type.element(), stage.results());
    Value result =
        Value.of(type, new Shape.Array(((Shape.Array) storeOf(array).shape()).sizes(), each));
    if (!each.sizesInside().isEmpty()) {
      evaluator.skeletons.maybeRagged.add(result);
    }
    addPass(result, array, stage, new Sink.Store(stage.results()), schedule);
    return result;
  }

  private Stage stageOver(Known array, Type result, UnaryOperator<Known> function, Expr site) {
    Origin origin = evaluator.origin(site);
    List<Value> given = Shapes.elementOf(storeOf(array));
    Supplier<List<Value>> body =
        () -> {
          List<Value> element =
              array instanceof Known.Ragged ? unbox(given.getFirst(), origin) : given;
          return evaluator.functions.flatten(
              function.apply(Known.of(typeOf(array).element(), element)), result, site);
        };
    Block block = evaluator.block(given, false, body);
    List<Value> results = Shapes.values(result, Shapes.of(result, block.results()).withoutValues());
    return new Stage.Map(results, block, false, like(given), origin);
  }

  private void addPass(Value result, Known array, Stage stage, Sink sink, Schedule schedule) {
    List<Pass.Input> inputs = List.of(new Pass.Input(storeOf(array), stage.arguments()));
    evaluator.add(
        new Pass(List.of(result), inputs, List.of(stage), sink, schedule, stage.origin()));
  }

  private Schedule plain() {
    return evaluator.context().with(Context.Hints.NONE).schedule(Schedule.Kind.BLOCKS, null, null);
  }

  /** It fails if the elements do differ in shape. */
  Value regular(Known.Ragged array, Expr site) {
    return mapToRegular(array, array.type(), each -> each, plain(), site);
  }

  /** The value with each array in it regular. */
  Known regular(Known value, Expr site) {
    return switch (value) {
      case Known.Ragged array -> new Known.One(regular(array, site));
      case Known.Group group ->
          new Known.Group(group.components().stream().map(each -> regular(each, site)).toList());
      default -> value;
    };
  }

  Value handlesOf(Known array, Expr site) {
    return storeOf(
        array instanceof Known.Ragged
            ? array
            : mapToHandles(array, typeOf(array), each -> each, plain(), site));
  }

  Known project(Known.Ragged array, Expr.Project projection) {
    return map(
        array,
        ((Type.Array) projection.type()).element(),
        each -> ((Known.Group) each).components().get(projection.component()),
        plain(),
        projection);
  }

  /**
   * An arranging skeleton that meets or makes a ragged array; null if this call is no such thing.
   */
  @Nullable Known arrange(Expr.Call call, List<Known> arguments) {
    Known last = arguments.getLast();
    return switch (call.skeleton()) {
      case APPEND ->
          allows(call.type()) && !fit(arguments.getFirst(), last)
              ? onHandles(
                  call,
                  arguments.stream()
                      .<Known>map(each -> new Known.One(handlesOf(each, call)))
                      .toList())
              : null;
      case PAIR ->
          ((Known.Group) last).components().stream().anyMatch(Known.Ragged.class::isInstance)
              ? pair(call, ((Known.Group) last).components())
              : null;
      case REVERSE, SLICE, LENGTH ->
          last instanceof Known.Ragged array
              ? onHandles(
                  call,
                  Steps.join(
                      arguments.subList(0, arguments.size() - 1),
                      List.of(new Known.One(array.handles()))))
              : null;
      case JOIN -> last instanceof Known.Ragged ? join(call, last) : null;
      case DELAY -> last instanceof Known.Ragged ? last : null;
      default -> null;
    };
  }

  private static boolean fit(Known first, Known second) {
    return first instanceof Known.One
        && second instanceof Known.One
        && ((Shape.Array) Shapes.of(first))
            .element()
            .equals(((Shape.Array) Shapes.of(second)).element());
  }

  private Known onHandles(Expr.Call call, List<Known> arguments) {
    Origin origin = evaluator.origin(call);
    List<Value> operands = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      operands.addAll(evaluator.functions.flatten(arguments.get(i), call.arguments().get(i)));
    }
    Shape shape =
        evaluator.shapes.rules.of(call.skeleton(), arguments.stream().map(Shapes::of).toList());
    Known result =
        shape instanceof Shape.Array array
            ? blank(call.type(), array.sizes().getFirst())
            : new Known.One(Value.of(call.type(), shape));
    evaluator.add(new Step.Arrange(storeOf(result), call.skeleton(), operands, origin));
    return result;
  }

  private Known pair(Expr.Call call, List<Known> arrays) {
    Origin origin = evaluator.origin(call);
    List<Value> stores = arrays.stream().map(RaggedArrays::storeOf).toList();
    Type element =
        new Type.Tuple(stores.stream().map(each -> ((Type.Array) each.type()).element()).toList());
    Shape shape =
        evaluator.shapes.rules.of(
            Skeleton.PAIR, List.of(new Shape.Tuple(stores.stream().map(Value::shape).toList())));
    Value paired = Value.of(new Type.Array(1, element), shape);
    evaluator.add(new Step.Arrange(paired, Skeleton.PAIR, stores, origin));
    UnaryOperator<Known> opened =
        each -> {
          List<Known> components = new ArrayList<>(((Known.Group) each).components());
          for (int i = 0; i < arrays.size(); i++) {
            if (arrays.get(i) instanceof Known.Ragged array) {
              components.set(
                  i, Known.of(array.type().element(), unbox(components.get(i).value(), origin)));
            }
          }
          return new Known.Group(components);
        };
    return mapToHandles(new Known.One(paired), (Type.Array) call.type(), opened, plain(), call);
  }

  private Known join(Expr.Call call, Known array) {
    List<Known> pieces = elementsOf(array);
    if (pieces != null && pieces.size() == 2 && !allows(call.type())) {
      Value both =
          Value.of(
              call.type(),
              evaluator.shapes.rules.of(Skeleton.APPEND, pieces.stream().map(Shapes::of).toList()));
      evaluator.add(
          new Step.Arrange(
              both,
              Skeleton.APPEND,
              pieces.stream().map(Known::value).toList(),
              evaluator.origin(call)));
      return new Known.One(both);
    }
    return expand(array, call.type(), each -> each, plain(), call);
  }

  /** The arrays that planner's code gives for each element, one after the other. */
  Known expand(
      Known array, Type type, UnaryOperator<Known> function, Schedule schedule, Expr site) {
    Known result =
        allows(type)
            ? blank(type, evaluator.shapes.unknown())
            : new Known.One(Value.of(type, evaluator.shapes.any(type)));
    UnaryOperator<Known> piece =
        result instanceof Known.Ragged
            ? each -> new Known.One(handlesOf(function.apply(each), site))
            : function;
    Stage stage = stageOver(array, storeOf(result).type(), piece, site);
    addPass(storeOf(result), array, stage, new Sink.Append(stage.results()), schedule);
    return result;
  }
}
