package fan.cost;

import fan.cost.Pricing.Place;
import fan.cost.Traffic.Stride;
import fan.language.size.Size;
import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Schedule;
import fan.plan.Sink;
import fan.plan.Stage;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import fan.plan.lower.Compaction;
import fan.plan.lower.RowTiles;
import fan.plan.lower.Stretches;
import fan.plan.lower.Workload;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the compiler will make of one pass's functions, as far as the plan shows it: which
 * operations it hoists or shares, and whether it can run neighbouring elements in lanes.
 */
final class ElementCode {
  /**
   * A pass of fixed length up to this, such as one over a window, is written out without a loop.
   */
  private static final int MOST_UNROLLED = 32;

  /** With more steps, the JIT no longer inlines the store of a mask. */
  private static final int MOST_BESIDE_A_MASK = 24;

  private final Pass pass;
  private final Traffic traffic;
  private final Set<Value> varying = new HashSet<>();

  /** The Ints that go up by one from each element to the next. */
  private final Set<Value> consecutive = new HashSet<>();

  /** Values with equal entries here are equal. */
  private final Map<Value, Object> meanings = new HashMap<>();

  private final Map<List<Object>, Value> computed = new HashMap<>();
  private final Set<Value> gathered = new HashSet<>();
  private final Set<Value> free = new HashSet<>();

  /** What varies with an element's index alone, in a pattern that a processor can learn. */
  private final Set<Value> regular = new HashSet<>();

  /** Lanes go along a row, so its number is the same in all of them. */
  private final Set<Value> rowNumbers = new HashSet<>();

  /** The conditions in its own functions. Others are in the procedures that those call. */
  private final Set<Value> conditions = new HashSet<>();

  private final Set<Value> literals = new HashSet<>();
  private boolean fitsLanes = true;
  private boolean fitsBytes = true;
  private boolean nests;
  private boolean wraps;

  /**
   * If its inputs are {@code packed} into panels, lanes find them in order whatever their strides.
   */
  ElementCode(Pass pass, Traffic traffic, boolean packed) {
    this.pass = pass;
    this.traffic = traffic;
    pass.inputs().forEach(this::read);
    fitsLanes |= packed;
    for (Stage stage : pass.stages()) {
      if (stage instanceof Stage.Map map && map.indexed()) {
        List<Value> index = map.function().parameters().subList(0, pass.domain().sizes().size());
        consecutive.add(index.getLast());
        literals.addAll(isLong(pass) ? List.of() : index);
        rowNumbers.addAll(index.subList(0, index.size() - 1));
      }
      enter(stage.function(), stage.arguments());
      varying.addAll(stage.results());
      if (stage instanceof Stage.Map map) {
        handOn(map);
      }
    }
    if (pass.sink() instanceof Sink.Reduce reduce) {
      enter(reduce.operator().function(), reduce.arguments());
    }
    for (Value each : pass.sink().arguments()) {
      fitsLanes &= !each.isArray();
      fitsBytes &= each.type() == Type.Scalar.BOOL;
    }
  }

  /** What follows from the index alone still does in the next stage. */
  private void handOn(Stage.Map map) {
    for (int each = 0; each < map.results().size(); each++) {
      if (regular.contains(map.function().results().get(each))) {
        regular.add(map.results().get(each));
      }
      if (literals.contains(map.function().results().get(each))) {
        literals.add(map.results().get(each));
      }
    }
  }

  private void read(Pass.Input input) {
    wraps |= traffic.windowDepthOf(input.array()) > 1;
    fitsLanes &= !wraps;
    int along = Traffic.rankOf(input.array()) - 1;
    for (Traffic.Stream stream : traffic.streamsOf(input.array())) {
      Stride stride = stream.strides().get(along);
      fitsLanes &= stride == Stride.NEXT || stride == Stride.NONE;
    }
    fitsBytes &=
        input.array().type().leaves().stream().allMatch(l -> l.scalar() == Type.Scalar.BOOL);
    for (Value element : input.element()) {
      Traffic.Stream first = traffic.streamsOf(element).getFirst();
      if (!element.isArray()) {
        meanings.put(element, first.buffer());
      }
      if (first.bytes().isZero() && element.type() == Type.Scalar.INT) {
        consecutive.add(element);
        literals.addAll(isLong(pass) ? List.of() : List.of(element));
      }
    }
  }

  /** The arguments go to the function's last parameters; an index or a total comes before them. */
  private void enter(Block function, List<Value> arguments) {
    List<Value> parameters = function.parameters();
    for (int each = 0; each < arguments.size(); each++) {
      Value parameter = parameters.get(parameters.size() - arguments.size() + each);
      Value argument = arguments.get(each);
      meanings.put(parameter, meaningOf(argument));
      if (regular.contains(argument)) {
        regular.add(parameter);
      }
      if (literals.contains(argument)) {
        literals.add(parameter);
      }
      if (argument.isArray()) {
        traffic.alias(parameter, argument);
      } else if (consecutive.contains(argument)) {
        consecutive.add(parameter);
      }
    }
    varying.addAll(parameters);
    varying.removeAll(rowNumbers);
    visit(function, true);
  }

  private Object meaningOf(Value value) {
    return value.constant().isPresent() ? value.constant() : meanings.getOrDefault(value, value);
  }

  /** Code that is not {@code own} belongs to a pass inside, which hoists for itself. */
  private void visit(Block block, boolean own) {
    for (Step step : block.steps()) {
      boolean varies = Steps.operands(step).stream().anyMatch(varying::contains);
      if (step instanceof Step.Compute compute) {
        visit(compute, varies, own);
      } else {
        if (step instanceof Step.Index index && !isAtOffsets(index.index())) {
          gathered.addAll(index.results());
        }
        if (step instanceof Step.Choose choice) {
          conditions.add(choice.condition());
        }
        fitsLanes &= gathered.isEmpty() && canBeInLanes(step);
        nests |= isLong(step);
        visitInside(step, varies, own);
      }
    }
  }

  private void visit(Step.Compute step, boolean varies, boolean own) {
    List<Object> meaning = new ArrayList<>(List.of(step.op()));
    step.operands().forEach(operand -> meaning.add(meaningOf(operand)));
    Value earlier = computed.putIfAbsent(meaning, step.result());
    meanings.put(step.result(), earlier == null ? step.result() : earlier);
    if (!literals.isEmpty()
        && step.operands().stream()
            .allMatch(each -> each.constant().isPresent() || isLiteral(each))) {
      literals.add(step.result());
    }
    if (own && (!varies || earlier != null || isLiteral(step.result()))) {
      free.add(step.result());
    }
    if (varies) {
      varying.add(step.result());
      if (step.operands().stream().allMatch(this::isRegular)) {
        regular.add(step.result());
      }
      Value last = step.operands().getLast();
      boolean varyingPower = step.op() == ScalarOp.POWER && last.constant().isEmpty();
      fitsLanes &= step.op() != ScalarOp.POW && !varyingPower;
      fitsBytes &= step.result().type() != Type.Scalar.REAL;
      boolean offset = step.op() == ScalarOp.ADD || step.op() == ScalarOp.SUBTRACT;
      if (offset && isAtOffsets(step.operands())) {
        consecutive.add(step.result());
      }
    }
  }

  private void visitInside(Step step, boolean varies, boolean own) {
    boolean result = varies;
    for (Block inner : Steps.blocks(step)) {
      // A counter of an inner pass over what all elements share is the same in every lane.
      if (varies || step instanceof Step.Loop) {
        varying.addAll(inner.parameters());
      }
      visit(inner, own && !(step instanceof Pass));
      result |= inner.results().stream().anyMatch(varying::contains);
    }
    if (result) {
      varying.addAll(step.results());
    }
  }

  private boolean isRegular(Value value) {
    return !varying.contains(value) || consecutive.contains(value) || regular.contains(value);
  }

  /** Whether its condition goes in a pattern that a processor can learn. */
  boolean isRegular(Step.Choose choice) {
    return conditions.contains(choice.condition()) && isRegular(choice.condition());
  }

  static List<Step> stepsIn(Step outer) {
    return Steps.blocks(outer).stream().flatMap(block -> block.steps().stream()).toList();
  }

  /** About how many statements it takes in lanes, without what is hoisted or repeated. */
  int length() {
    return Workload.lengthOf(
        pass, step -> !(step instanceof Step.Compute compute && free.contains(compute.result())));
  }

  /** Whether its functions are long, once the passes inside them are written out. */
  boolean isCrowded() {
    List<Step> steps = stepsIn(pass);
    return steps.size() > MOST_BESIDE_A_MASK || steps.stream().anyMatch(Pass.class::isInstance);
  }

  /** Whether it reads windows of windows, which have no interior where indices need not wrap. */
  boolean wrapsIndices() {
    return wraps;
  }

  /** Whether it becomes a literal once the pass is written out. */
  boolean isLiteral(Value value) {
    return literals.contains(value);
  }

  /** Whether a pass inside makes the very array that is stored, and so needs none of its own. */
  boolean storesInPlace(Pass inner) {
    return pass.sink() instanceof Sink.Store
        && pass.schedule().kind() != Schedule.Kind.PIPE
        && !pass.filters()
        && !pass.stages().isEmpty()
        && pass.stages().getLast() instanceof Stage.Map last
        && last.function().results().containsAll(inner.results());
  }

  /** Whether it stores arrays as its elements that were made elsewhere. */
  boolean copiesArrays() {
    return pass.sink() instanceof Sink.Store(List<Value> element)
        && element.stream().anyMatch(Value::isArray)
        && stepsIn(pass).stream()
            .noneMatch(step ->
                step instanceof Pass inner
                    && inner.sink() instanceof Sink.Store
                    && storesInPlace(inner));
  }

  /** Whether it is arithmetic on indices, whose ranges spare it any check. */
  boolean isOnIndices(Step.Compute step) {
    return step.operandType() == Type.Scalar.INT
        && regular.contains(step.result())
        && EnumSet.of(ScalarOp.ADD, ScalarOp.SUBTRACT, ScalarOp.TO_REAL).contains(step.op());
  }

  /** Whether a pass inside gives every element the same result. */
  boolean isSameForAll(Pass inner) {
    return isLong(inner) && inner.results().stream().noneMatch(varying::contains);
  }

  private boolean isAtOffsets(List<Value> indices) {
    return indices.stream().allMatch(each -> !varying.contains(each) || consecutive.contains(each));
  }

  private boolean canBeInLanes(Step step) {
    return switch (step) {
      case Pass inner -> !isLong(inner) || inner.results().stream().noneMatch(Value::isArray);
      case Step.Arrange view
          when view.skeleton() == Skeleton.SLICE || view.skeleton() == Skeleton.IOTA ->
          view.result().shape().sizesInside().stream()
              .flatMap(size -> size.variables().stream())
              .noneMatch(name -> name.isGenerated());
      case Step.Loop loop -> !loop.searchesByDivision();
      case Step.Sort _, Step.Scatter _, Step.Invoke _, Step.Extern _, Step.Primitive _ -> false;
      default -> Steps.procedure(step) == null;
    };
  }

  /** Whether it is a pass that needs a loop. */
  static boolean isLong(Step step) {
    if (!(step instanceof Pass inner)) {
      return false;
    }
    double count = 1;
    for (Size size : inner.domain().sizes()) {
      count *= (double) size.constant().orElse(Long.MAX_VALUE);
    }
    return count > MOST_UNROLLED;
  }

  /** What is read at an index that jumps about. */
  Set<Value> gatheredResults() {
    return gathered;
  }

  /** What is hoisted out of the sweep, or is the same as an earlier result. */
  Set<Value> freeResults() {
    return free;
  }

  boolean hasLongPassesInside() {
    return nests;
  }

  private static boolean isOneBuiltInEach(Block operator) {
    return operator.steps().size() == operator.results().size();
  }

  /** Whether each lane takes a stretch of a block, for totals that must stay in order. */
  boolean runsInStretches(Place around) {
    return fitsLanes && isInBlocks(around) && Stretches.suit(pass);
  }

  /** Whether a first sweep marks what a filter keeps, and a second stores it with no branch. */
  boolean compacts(Place around) {
    return isInBlocks(around) && Compaction.suits(pass);
  }

  boolean isInBlocks(Place around) {
    return around.hasTheMachine() && pass.isParallel() && isLong(pass);
  }

  /** Whether the matrix that a pass inside it goes over is first copied into panels. */
  boolean packsFor(Pass inner) {
    return RowTiles.packs(pass)
        && Steps.blocks(inner).stream()
            .flatMap(block -> block.steps().stream())
            .anyMatch(ElementCode::isLong);
  }

  /** Where its functions run. */
  Place place(Place around) {
    if (runsInStretches(around) || (fitsLanes && compacts(around))) {
      return Place.LANES;
    }
    boolean scans = pass.stages().stream().anyMatch(Stage.Scan.class::isInstance);
    boolean sinks =
        switch (pass.sink()) {
          case Sink.Store _ -> !pass.filters();
          case Sink.Discard _ -> true;
          case Sink.Append _ -> false;
          case Sink.Histogram bins ->
              !pass.stages().isEmpty() && isOneBuiltInEach(bins.operator().function());
          case Sink.Reduce reduce ->
              fitsLanes && pass.isParallel() && reduce.operator().commutativity().holds();
        };
    return !fitsLanes || scans || !sinks ? Place.ELEMENT : fitsBytes ? Place.BYTES : Place.LANES;
  }
}
