package fan.spark;

import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Operator;
import fan.plan.Pass;
import fan.plan.Schedule;
import fan.plan.Sink;
import fan.plan.Stage;
import fan.plan.Step;
import fan.plan.Value;
import fan.plan.lower.Neutrals;
import fan.runtime.support.Slab;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The first stages of a pass as one block runs them, and the ways to end them. */
final class BlockPass {
  private final Site site;
  private final Values values;
  private final List<Pass.Input> inputs;
  private final List<Stage> stages = new ArrayList<>();
  private final List<Value> parameters = new ArrayList<>();
  private final List<Slab> arguments = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private final List<Object> purpose = new ArrayList<>();

  BlockPass(Site site, List<Pass.Input> inputs) {
    this.site = site;
    this.values = site.values();
    this.inputs = inputs;
  }

  /** A scan goes on from the total of the blocks before, if they had any elements. */
  void add(Stage.Scan scan, Optional<List<Slab>> carry) {
    List<Value> start = start(scan.results(), carry);
    stages.add(
        new Stage.Scan(
            scan.results(),
            scan.operator(),
            scan.backward(),
            start,
            scan.arguments(),
            scan.origin()));
  }

  /** A {@code map#} counts from the block's first row. */
  void add(Stage stage, Value firstRow) {
    purpose.add("stage");
    if (!(stage instanceof Stage.Map map && map.indexed())) {
      stages.add(stage);
      return;
    }
    Block function = map.function();
    List<Value> given = new ArrayList<>(function.parameters());
    Value row = given.set(0, values.number());
    Step shift =
        new Step.Compute(row, ScalarOp.ADD, List.of(given.getFirst(), firstRow), map.origin());
    Block shifted =
        new Block(given, Values.join(List.of(shift), function.steps()), function.results());
    stages.add(new Stage.Map(map.results(), shifted, true, map.arguments(), map.origin()));
  }

  private @Nullable List<Value> start(List<Value> like, Optional<List<Slab>> carry) {
    purpose.add(carry.isPresent());
    if (carry.isEmpty()) {
      return null;
    }
    List<Value> start = values.like(like);
    parameters.addAll(start);
    arguments.addAll(carry.get());
    return start;
  }

  /** The results are those of the sink. */
  Job.Work into(Sink sink, List<Value> results) {
    sweep(sink, results);
    return work("into", results);
  }

  /** A total that goes on from another. */
  Job.Work totalFrom(List<Slab> carry, Sink.Reduce sink) {
    List<Value> total = sink.operator().function().results();
    Sink onwards =
        new Sink.Reduce(sink.operator(), start(total, Optional.of(carry)), sink.arguments());
    return into(onwards, values.like(total));
  }

  /**
   * An array of the block's total, which is empty if no element got that far. If {@code padded},
   * the operator's neutral element may stand there instead.
   */
  Job.Work total(Operator operator, List<Value> element, boolean padded) {
    List<Value> total = values.like(element);
    List<Value> neutral = padded ? Neutrals.of(operator.function()).orElse(null) : null;
    boolean backward =
        stages.stream().anyMatch(s -> s instanceof Stage.Scan scan && scan.backward());
    if (neutral != null && !backward) {
      sweep(new Sink.Reduce(operator, neutral, element), total);
      return work("total", List.of(listed(steps, element, List.of(total))));
    }
    Pass reduce;
    if (backward || filters()) {
      List<Value> stored = values.like(element);
      reduce =
          pass(
              total,
              new Pass.Input(store(element), stored),
              new Sink.Reduce(operator, null, stored));
    } else {
      Sink sink = new Sink.Reduce(operator, null, element);
      reduce = new Pass(total, inputs, stages, sink, Schedule.PLAIN, site.origin());
    }
    Value count = length(flat(reduce.inputs().getFirst().array()));
    Value any = compute(Type.Scalar.BOOL, ScalarOp.LESS, Values.literal(0), count);
    List<Step> some = new ArrayList<>(List.of(reduce));
    List<Step> none = new ArrayList<>();
    Value one = listed(some, element, List.of(total));
    Value empty = listed(none, element, List.of());
    Value result = values.arrayOf(1, element);
    steps.add(
        new Step.Choose(
            List.of(result),
            any,
            new Block(List.of(), some, List.of(one)),
            new Block(List.of(), none, List.of(empty)),
            site.origin()));
    return work("total", List.of(result));
  }

  /** An array of the value that the last stage, a scan, ends on. It is empty if there is none. */
  Job.Work end() {
    Stage.Scan scan = (Stage.Scan) stages.getLast();
    Value all = flat(store(scan.results()));
    Value count = length(all);
    Value one = compute(Type.Scalar.INT, ScalarOp.MIN, count, Values.literal(1));
    Value from =
        scan.backward()
            ? Values.literal(0)
            : compute(Type.Scalar.INT, ScalarOp.SUBTRACT, count, one);
    Value end = values.any(all.type());
    site.arrange(steps, end, Skeleton.SLICE, from, scan.backward() ? one : count, all);
    return work("end", List.of(end));
  }

  /** An array of each bin's number and its total in this block, without the start. */
  Job.Work entries(Sink.Histogram sink) {
    List<Value> entry = sink.arguments().subList(1, sink.arguments().size());
    List<Value> neutral = Neutrals.of(sink.operator().function()).orElse(null);
    List<Value> bin = values.like(entry);
    List<Value> total = bin;
    List<Stage> keep = List.of();
    Sink own;
    if (neutral != null) {
      own = new Sink.Histogram(sink.operator(), neutral, sink.bins(), sink.arguments());
    } else {
      List<Value> marked = new ArrayList<>(sink.arguments());
      marked.add(1, Values.literal(true));
      List<Value> unused = Values.join(List.of(Values.literal(false)), sink.start());
      own = new Sink.Histogram(marking(sink.operator()), unused, sink.bins(), marked);
      Value used = values.any(Type.Scalar.BOOL);
      List<Value> given = List.of(values.any(Type.Scalar.BOOL));
      bin = Values.join(List.of(used), bin);
      keep =
          List.of(
              new Stage.Filter(new Block(given, List.of(), given), List.of(used), site.origin()));
    }
    Value bins = values.arrayOf(1, bin);
    sweep(own, List.of(bins));
    List<Value> number = List.of(values.number());
    Value numbers = site.arrange(steps, values.arrayOf(1, number), Skeleton.IOTA, sink.bins());
    Value entries = values.arrayOf(1, sink.arguments());
    steps.add(
        new Pass(
            List.of(entries),
            List.of(new Pass.Input(numbers, number), new Pass.Input(bins, bin)),
            keep,
            new Sink.Store(Values.join(number, total)),
            Schedule.PLAIN,
            site.origin()));
    return work("entries", List.of(entries));
  }

  /** The operator on values that each come with whether they are there, which has the same laws. */
  private Operator marking(Operator operator) {
    Block plain = operator.function();
    int width = plain.results().size();
    List<Value> left = plain.parameters().subList(0, width);
    List<Value> right = plain.parameters().subList(width, 2 * width);
    Value hasLeft = values.any(Type.Scalar.BOOL);
    Value hasRight = values.any(Type.Scalar.BOOL);
    Value hasEither = values.any(Type.Scalar.BOOL);
    Block both = new Block(List.of(), plain.steps(), plain.results());
    Block chosen = choice(hasLeft, choice(hasRight, both, left), right);
    Step either =
        new Step.Compute(hasEither, ScalarOp.OR, List.of(hasLeft, hasRight), site.origin());
    Block function =
        new Block(
            Values.join(Values.join(List.of(hasLeft), left), Values.join(List.of(hasRight), right)),
            Values.join(List.of(either), chosen.steps()),
            Values.join(List.of(hasEither), chosen.results()));
    return new Operator(function, operator.source(), operator.laws());
  }

  private Block choice(Value condition, Block whenTrue, List<Value> otherwise) {
    List<Value> results = values.like(otherwise);
    Block whenFalse = new Block(List.of(), List.of(), otherwise);
    Step choose = new Step.Choose(results, condition, whenTrue, whenFalse, site.origin());
    return new Block(List.of(), List.of(choose), results);
  }

  private boolean filters() {
    return stages.stream().anyMatch(Stage.Filter.class::isInstance);
  }

  private void sweep(Sink sink, List<Value> results) {
    steps.add(new Pass(results, inputs, stages, sink, Schedule.PLAIN, site.origin()));
  }

  private Pass pass(List<Value> results, Pass.Input input, Sink sink) {
    return new Pass(results, List.of(input), List.of(), sink, Schedule.PLAIN, site.origin());
  }

  private Value store(List<Value> element) {
    int rank = filters() ? 1 : ((Type.Array) inputs.getFirst().array().type()).rank();
    Value array = values.arrayOf(rank, element);
    sweep(new Sink.Store(element), List.of(array));
    return array;
  }

  /** In one dimension. */
  private Value flat(Value array) {
    Type.Array type = (Type.Array) array.type();
    return type.rank() == 1
        ? array
        : site.arrange(steps, values.any(new Type.Array(1, type.element())), Skeleton.JOIN, array);
  }

  private Value length(Value array) {
    return site.arrange(steps, values.number(), Skeleton.LENGTH, array);
  }

  private Value compute(Type.Scalar type, ScalarOp op, Value... operands) {
    Value result = values.any(type);
    steps.add(new Step.Compute(result, op, List.of(operands), site.origin()));
    return result;
  }

  private Value listed(List<Step> into, List<Value> like, List<List<Value>> elements) {
    Value array = values.arrayOf(1, like);
    into.add(new Step.Elements(array, elements, site.origin()));
    return array;
  }

  private Job.Work work(String ending, List<Value> results) {
    return new Job.Work(
        Values.join(purpose, List.of(ending)), new Block(parameters, steps, results), arguments);
  }
}
