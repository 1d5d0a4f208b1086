package fan.spark;

import fan.language.source.Diagnostic;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Plan;
import fan.plan.Procedure;
import fan.plan.Sink;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import fan.plan.lower.Captures;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Decides from a plan alone how each step outside the element functions is run. */
final class Placement {
  /** How a step is run. */
  enum Kind {
    /** It looks only at sizes. */
    CHECK,
    /** Each kernel that reads it makes it. */
    VIEW,
    /** Rows go from block to block. */
    MOVE,
    PASS,
    /** The driver steps through the blocks inside it. */
    CONTROL,
    /** As one kernel on the driver, which is sent all that it reads. */
    DRIVER
  }

  private final Plan plan;
  private final Captures captures;
  private final IdentityHashMap<Step, Kind> kinds = new IdentityHashMap<>();
  private final IdentityHashMap<Step, List<Value>> reads = new IdentityHashMap<>();

  Placement(Plan plan) {
    this.plan = plan;
    this.captures = new Captures(plan);
  }

  /** All that a step of the plan reads from around it. */
  List<Value> reads(Step step) {
    return reads.computeIfAbsent(step, captures::of);
  }

  /** What a pass reads apart from the elements of its inputs. */
  List<Value> readsWhole(Pass pass) {
    return captures.of(
        new Pass(List.of(), List.of(), pass.stages(), pass.sink(), pass.schedule(), pass.origin()));
  }

  Kind of(Step step) {
    Kind kind = kinds.get(step);
    if (kind == null) {
      kind = decide(step);
      kinds.put(step, kind);
    }
    return kind;
  }

  private Kind decide(Step step) {
    if (!step.results().stream().allMatch(Placement::isData)
        || Steps.operands(step).stream().anyMatch(each -> each.isArray() && !isData(each))) {
      return Kind.DRIVER;
    }
    return switch (step) {
      case Step.Sizes _ -> Kind.CHECK;
      case Step.Project _, Step.Delayed _ -> Kind.VIEW;
      case Step.Index _ -> Kind.MOVE;
      case Step.Arrange view -> kindOf(view);
      case Pass pass when isHistogramInOrder(pass) || callsJava(pass) -> Kind.DRIVER;
      case Pass _ -> Kind.PASS;
      case Step.Loop _, Step.Choose _, Step.Call _, Step.Force _ when steers(step) -> Kind.CONTROL;
      default -> Kind.DRIVER;
    };
  }

  private static Kind kindOf(Step.Arrange view) {
    int rank = view.result().type() instanceof Type.Array array ? array.rank() : 0;
    return switch (view.skeleton()) {
      case LENGTH -> Kind.CHECK;
      case PAIR, ROWS, IOTA, COPY, PART, PART_CLAMP, PART_FILL -> Kind.VIEW;
      case GRID, JOIN, SLICE, REVERSE -> Kind.MOVE;
      case SPLIT -> rank == 1 ? Kind.MOVE : Kind.DRIVER;
      // With one operand it is the copy that a `scatter` then writes into.
      case APPEND -> view.operands().size() > 1 ? Kind.MOVE : Kind.DRIVER;
      default -> Kind.DRIVER;
    };
  }

  /** Whether it is a view that has no array to take its rows from. */
  static boolean generates(Step step) {
    return step instanceof Step.Arrange view
        && (view.skeleton() == Skeleton.IOTA || view.skeleton() == Skeleton.COPY);
  }

  static boolean isData(Value value) {
    return isData(value.type());
  }

  private static boolean isData(Type type) {
    return switch (type) {
      case Type.Scalar _ -> true;
      case Type.Function _ -> false;
      case Type.Array array -> isData(array.element());
      case Type.Tuple tuple -> tuple.components().stream().allMatch(Placement::isData);
    };
  }

  private static boolean isHistogramInOrder(Pass pass) {
    return pass.sink() instanceof Sink.Histogram bins && !bins.operator().associativity().holds();
  }

  private static boolean callsJava(Step step) {
    return reaches(step, Step.Extern.class::isInstance, new HashSet<>());
  }

  /** Whether there is a pass in it that can be distributed, and the driver can get there. */
  private boolean steers(Step step) {
    Procedure own = Steps.procedure(step);
    if (own != null) {
      Predicate<Step> recurs =
          each -> each instanceof Step.Invoke || own.equals(Steps.procedure(each));
      if (!own.body().parameters().stream().allMatch(Placement::isData)
          || own.body().steps().stream().anyMatch(each -> reaches(each, recurs, new HashSet<>()))) {
        return false;
      }
    }
    return blocksOf(step).stream()
            .flatMap(block -> block.steps().stream())
            .anyMatch(each -> of(each) == Kind.PASS || of(each) == Kind.CONTROL)
        // An array that is only chosen stays where it is.

        || (step instanceof Step.Choose && step.results().stream().anyMatch(Value::isArray));
  }

  private static List<Block> blocksOf(Step step) {
    Procedure procedure = Steps.procedure(step);
    return procedure == null ? Steps.blocks(step) : List.of(procedure.body());
  }

  private static boolean reaches(Step step, Predicate<Step> sort, Set<Procedure> seen) {
    Procedure procedure = Steps.procedure(step);
    return sort.test(step)
        || ((procedure == null || seen.add(procedure))
            && blocksOf(step).stream()
                .flatMap(block -> block.steps().stream())
                .anyMatch(inner -> reaches(inner, sort, seen)));
  }

  /** A note for each step that cannot be distributed, though it has a distributed array to read. */
  List<Diagnostic> notes() {
    Set<Diagnostic> notes = new LinkedHashSet<>();
    addNotes(plan.main(), new HashSet<>(), notes);
    return new ArrayList<>(notes);
  }

  private void addNotes(Block block, Set<Value> distributed, Set<Diagnostic> notes) {
    block.parameters().stream().filter(Value::isArray).forEach(distributed::add);
    for (Step step : block.steps()) {
      Kind kind = of(step);
      boolean large = reads(step).stream().anyMatch(distributed::contains);
      boolean totals =
          step instanceof Pass pass
              && (pass.sink() instanceof Sink.Reduce || pass.sink() instanceof Sink.Histogram);
      if (generates(step) || kind == Kind.CONTROL || (large && !totals)) {
        step.results().stream().filter(Value::isArray).forEach(distributed::add);
      }
      if (kind == Kind.CONTROL) {
        blocksOf(step).forEach(inner -> addNotes(inner, distributed, notes));
      } else if (kind == Kind.DRIVER && (large ? !(step instanceof Step.Close) : hidesWork(step))) {
        String words =
            " cannot be distributed: it runs on the driver, which must hold what it reads";
        notes.add(Diagnostic.note(step.origin().span(), nameOf(step) + words));
      } else if (large && step instanceof Pass pass && !pass.isParallel()) {
        String words = "this operator is not proved associative, so its blocks take turns";
        notes.add(Diagnostic.note(step.origin().span(), words));
      }
    }
  }

  /** Whether it is a recursion with skeletons in it, such as a {@code divcon} of a number. */
  private static boolean hidesWork(Step step) {
    return step instanceof Step.Call && reaches(step, Pass.class::isInstance, new HashSet<>());
  }

  private static String nameOf(Step step) {
    return switch (step) {
      case Step.Arrange view when view.skeleton() != Skeleton.APPEND ->
          "`" + view.skeleton().spelling() + "`";
      case Step.Arrange _, Step.Scatter _ -> "`scatter`";
      case Step.Sort _ -> "`sort`";
      case Step.Rearrange _ -> "`rearrange`";
      case Step.Loop _ -> "this loop";
      case Step.Call _ -> "this recursion";
      case Pass pass when isHistogramInOrder(pass) -> "a `histogram` that runs in order";
      case Pass _ when callsJava(step) -> "a skeleton that calls Java";
      default -> "this step";
    };
  }
}
