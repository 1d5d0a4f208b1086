package fan.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Traversals that treat every kind of step alike. */
public final class Steps {
  private Steps() {}

  /** The blocks directly inside a step. */
  public static List<Block> blocks(Step step) {
    return switch (step) {
      case Pass pass -> {
        List<Block> blocks = new ArrayList<>();
        pass.stages().forEach(stage -> blocks.add(stage.function()));
        if (pass.sink() instanceof Sink.Reduce || pass.sink() instanceof Sink.Histogram) {
          blocks.add(pass.operators().getLast().function());
        }
        yield blocks;
      }
      case Step.Rearrange rearrange -> List.of(rearrange.function());
      case Step.Choose choice -> List.of(choice.whenTrue(), choice.whenFalse());
      case Step.Loop loop ->
          loop.test() == null ? List.of(loop.body()) : List.of(loop.test(), loop.body());
      default -> List.of();
    };
  }

  /** The procedure that a step names, if any. */
  public static @Nullable Procedure procedure(Step step) {
    return switch (step) {
      case Step.Call call -> call.procedure();
      case Step.Close close -> close.procedure();
      case Step.Force force -> force.procedure();
      default -> null;
    };
  }

  /** The values that a step itself reads, apart from what its blocks and its procedure do. */
  public static List<Value> operands(Step step) {
    return switch (step) {
      case Pass pass -> join(pass.inputs().stream().map(Pass.Input::array).toList(), seeds(pass));
      case Step.Compute s -> s.operands();
      case Step.Index s -> join(List.of(s.array()), s.index());
      case Step.Elements s -> s.elements().stream().flatMap(List::stream).toList();
      case Step.Arrange s -> s.operands();
      case Step.Project s -> List.of(s.array());
      case Step.Rearrange s -> List.of(s.array());
      case Step.Delayed s -> List.of(s.like());
      case Step.Sort s -> List.of(s.array());
      case Step.Scatter s -> List.of(s.base(), s.updates());
      case Step.Choose s -> List.of(s.condition());
      case Step.Loop s -> join(s.range(), s.start());
      case Step.Call s -> s.arguments();
      case Step.Close _, Step.Reserve _ -> List.of();
      case Step.Invoke s -> join(List.of(s.function()), s.arguments());
      case Step.Force s -> List.of(s.cell());
      case Step.Extern s -> s.arguments();
      case Step.Primitive s -> s.operands();
      case Step.Sizes s ->
          join(s.ports().stream().flatMap(List::stream).toList(), List.copyOf(s.known().values()));
    };
  }

  /** What a pass's scans, its sink and its schedule read once, before the sweep. */
  static List<Value> seeds(Pass pass) {
    List<Value> seeds = join(seeds(pass.sink()), pass.schedule().operands());
    for (Stage stage : pass.stages()) {
      if (stage instanceof Stage.Scan scan && scan.start() != null) {
        seeds.addAll(scan.start());
      }
    }
    return seeds;
  }

  private static List<Value> seeds(Sink sink) {
    return switch (sink) {
      case Sink.Reduce reduce -> reduce.start() == null ? List.of() : reduce.start();
      case Sink.Histogram histogram -> join(histogram.start(), List.of(histogram.bins()));
      case Sink.Store _, Sink.Append _, Sink.Discard _ -> List.of();
    };
  }

  /** The step with each of its blocks changed. */
  static Step mapBlocks(Step step, UnaryOperator<Block> change) {
    return switch (step) {
      case Pass s ->
          new Pass(
              s.results(),
              s.inputs(),
              s.stages().stream().map(stage -> rebuild(stage, change, v -> v)).toList(),
              rebuild(s.sink(), change, v -> v),
              s.schedule(),
              s.origin());
      case Step.Rearrange s ->
          new Step.Rearrange(s.result(), change.apply(s.function()), s.array(), s.origin());
      case Step.Choose s ->
          new Step.Choose(
              s.results(),
              s.condition(),
              change.apply(s.whenTrue()),
              change.apply(s.whenFalse()),
              s.origin());
      case Step.Loop s ->
          new Step.Loop(
              s.results(),
              s.skeleton(),
              s.range(),
              s.test() == null ? null : change.apply(s.test()),
              change.apply(s.body()),
              s.start(),
              s.origin());
      default -> step;
    };
  }

  static Stage rebuild(Stage stage, UnaryOperator<Block> change, UnaryOperator<Value> rename) {
    Block function = change.apply(stage.function());
    List<Value> arguments = stage.arguments().stream().map(rename).toList();
    return switch (stage) {
      case Stage.Map s -> new Stage.Map(s.results(), function, s.indexed(), arguments, s.origin());
      case Stage.Scan s ->
          new Stage.Scan(
              s.results(),
              s.operator().withFunction(function),
              s.backward(),
              s.start(),
              arguments,
              s.origin());
      case Stage.Filter s -> new Stage.Filter(function, arguments, s.origin());
    };
  }

  static Sink rebuild(Sink sink, UnaryOperator<Block> change, UnaryOperator<Value> rename) {
    UnaryOperator<Operator> changed = op -> op.withFunction(change.apply(op.function()));
    List<Value> arguments = sink.arguments().stream().map(rename).toList();
    return switch (sink) {
      case Sink.Store _ -> new Sink.Store(arguments);
      case Sink.Append _ -> new Sink.Append(arguments);
      case Sink.Reduce s -> new Sink.Reduce(changed.apply(s.operator()), s.start(), arguments);
      case Sink.Histogram s ->
          new Sink.Histogram(changed.apply(s.operator()), s.start(), s.bins(), arguments);
      case Sink.Discard _ -> sink;
    };
  }

  static <T> List<T> join(List<? extends T> first, List<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
