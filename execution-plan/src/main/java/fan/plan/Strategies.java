package fan.plan;

import fan.language.tree.Expr;
import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans {@code e using ...}, and gives each pass the schedule that its strategies ask for. */
final class Strategies {
  private final Evaluator evaluator;

  Strategies(Evaluator evaluator) {
    this.evaluator = evaluator;
  }

  /** The written order ignores them, as the interpreter does. */
  Known plan(Expr.Call using, Frame frame) {
    Expr governed = using.arguments().getLast();
    if (!evaluator.speculative) {
      return evaluator.evaluate(governed, frame);
    }
    if (using.skeleton() == Skeleton.USING_SEQ) {
      return alone(governed, frame, evaluator.origin(using));
    }
    Expr written = using.arguments().getFirst();
    Known given = evaluator.evaluate(written, frame);
    Context.Hints outer = evaluator.context().hints();
    Context.Hints hints =
        switch (using.skeleton()) {
          case USING_CHUNK -> new Context.Hints(given.value(), outer.threshold(), outer.estimate());
          case USING_THRESHOLD -> new Context.Hints(outer.chunk(), given.value(), outer.estimate());
          default ->
              new Context.Hints(
                  outer.chunk(),
                  outer.threshold(),
                  new Context.Estimate(given, (Type.Function) written.type()));
        };
    return evaluator.under(
        evaluator.context().with(hints), () -> evaluator.evaluate(governed, frame));
  }

  private Known alone(Expr governed, Frame frame, Origin origin) {
    Context outer = evaluator.context();
    Context inner = new Context(outer.ragged(), true, outer.inTask(), outer.hints());
    Draft own = new Draft(evaluator.draft(), false);
    Known result =
        evaluator.under(
            inner, () -> evaluator.within(own, () -> evaluator.evaluate(governed, frame)));
    boolean marked = !own.steps().stream().allMatch(Step.Compute.class::isInstance);
    if (marked) {
      evaluator.add(
          new Step.Primitive(List.of(), Step.Primitive.Kind.ENTER_SEQ, List.of(), origin));
    }
    own.mergeInto(evaluator.draft());
    if (marked) {
      evaluator.add(
          new Step.Primitive(List.of(), Step.Primitive.Kind.LEAVE_SEQ, List.of(), origin));
    }
    return result;
  }

  /** For a skeleton's pass over this array. A map whose tasks are ordered is a farm. */
  Schedule scheduleOf(Expr.Call call, Known array) {
    Skeleton skeleton = call.skeleton();
    boolean maps =
        skeleton == Skeleton.MAP || skeleton == Skeleton.MAP_INDEXED || skeleton == Skeleton.FARM;
    Value estimates = maps ? estimatesOf(array, call) : null;
    Schedule.Kind kind =
        skeleton == Skeleton.PIPE
            ? Schedule.Kind.PIPE
            : skeleton == Skeleton.FARM || estimates != null
                ? Schedule.Kind.FARM
                : Schedule.Kind.BLOCKS;
    return evaluator
        .context()
        .schedule(evaluator.speculative ? kind : Schedule.Kind.BLOCKS, estimates, null);
  }

  /** Null unless there is an estimate for elements of this type. */
  @Nullable Value estimatesOf(Known array, Expr site) {
    Context.Estimate estimate = estimateFor(RaggedArrays.typeOf(array).element());
    if (estimate == null) {
      return null;
    }
    return evaluator
        .raggeds
        .map(
            array,
            Type.Scalar.REAL,
            each -> new Known.One(apply(estimate, each, site)),
            Schedule.PLAIN,
            site)
        .value();
  }

  Context.@Nullable Estimate estimateFor(Type task) {
    Context.Estimate estimate = evaluator.context().hints().estimate();
    return estimate != null && estimate.type().parameter().equals(task) ? estimate : null;
  }

  /** A Real. */
  Value apply(Context.Estimate estimate, Known task, Expr site) {
    Known number =
        evaluator.under(
            evaluator.context().inside(),
            () ->
                evaluator.functions.apply(
                    estimate.function(), estimate.type(), List.of(task), site));
    return evaluator.compute(ScalarOp.TO_REAL, site, number.value());
  }
}
