package fan.plan;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Header;
import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thing that a plan does. Index steps by identity: {@code equals} walks all that they hold. */
public sealed interface Step
    permits Pass,
        Step.Compute,
        Step.Index,
        Step.Elements,
        Step.Arrange,
        Step.Project,
        Step.Rearrange,
        Step.Delayed,
        Step.Sort,
        Step.Scatter,
        Step.Choose,
        Step.Loop,
        Step.Call,
        Step.Close,
        Step.Invoke,
        Step.Reserve,
        Step.Force,
        Step.Extern,
        Step.Primitive,
        Step.Sizes {

  /** The values that it defines. */
  List<Value> results();

  Origin origin();

  /** A scalar operation. An {@code and} or {@code or} that guards some work is a {@link Choose}. */
  record Compute(Value result, ScalarOp op, List<Value> operands, Origin origin) implements Step {
    @Override
    public List<Value> results() {
      return List.of(result);
    }

    public Type.Scalar operandType() {
      return (Type.Scalar) operands.getFirst().type();
    }
  }

  /** One element of an array, with a check of its one or two indices. */
  record Index(List<Value> results, Value array, List<Value> index, Origin origin)
      implements Step {}

  /** An array that is written out, with the values of each element. */
  record Elements(Value result, List<List<Value>> elements, Origin origin) implements Step {
    @Override
    public List<Value> results() {
      return List.of(result);
    }
  }

  /**
   * A view, a {@code length}, or a {@code ++}, which is stored and with one operand is a plain
   * copy. The operands are the values of all the skeleton's arguments.
   */
  record Arrange(Value result, Skeleton skeleton, List<Value> operands, Origin origin)
      implements Step {
    @Override
    public List<Value> results() {
      return List.of(result);
    }
  }

  /** A view of one component of each element. */
  record Project(Value result, int component, Value array, Origin origin) implements Step {
    @Override
    public List<Value> results() {
      return List.of(result);
    }
  }

  /** A view that applies the function at each read, after one sweep that checks every index. */
  record Rearrange(Value result, Block function, Value array, Origin origin) implements Step {
    @Override
    public List<Value> results() {
      return List.of(result);
    }
  }

  /**
   * What is left of a pass whose stages went into its readers: an array with the sizes of {@code
   * like} and no elements, for {@code pair} to check and {@code length} to read. It does no work.
   */
  record Delayed(Value result, Value like, Origin origin) implements Step {
    @Override
    public List<Value> results() {
      return List.of(result);
    }
  }

  /** A new array, in ascending order. */
  record Sort(Value result, Value array, Origin origin) implements Step {
    @Override
    public List<Value> results() {
      return List.of(result);
    }
  }

  /** The base with each update written in turn: into its own storage, or else into a copy. */
  record Scatter(Value result, Value base, Value updates, boolean inPlace, Origin origin)
      implements Step {
    @Override
    public List<Value> results() {
      return List.of(result);
    }
  }

  /** Runs one of two blocks. */
  record Choose(
      List<Value> results, Value condition, Block whenTrue, Block whenFalse, Origin origin)
      implements Step {}

  /**
   * One of the three loops. The test and the body each take the state as their parameters; the body
   * of a {@code loopfor#}, which is planned as a {@code loopfor}, then takes the counter too.
   *
   * @param range the from, to and step of a {@code loopfor}; empty for the others
   * @param test null for a {@code loopfor}
   */
  record Loop(
      List<Value> results,
      Skeleton skeleton,
      List<Value> range,
      @Nullable Block test,
      Block body,
      List<Value> start,
      Origin origin)
      implements Step {
    /**
     * Whether it runs until a test, and divides by a variable on the way. Lanes have no such
     * division, and they all wait for the slowest, so scalar code is several times quicker.
     */
    public boolean searchesByDivision() {
      List<Step> inside = new ArrayList<>();
      Steps.blocks(this).forEach(block -> block.forEachStep(inside::add));
      return test != null
          && inside.stream()
              .anyMatch(step ->
                  step instanceof Compute(_, ScalarOp op, List<Value> operands, _)
                      && (op == ScalarOp.DIV || op == ScalarOp.MOD)
                      && operands.getLast().constant().isEmpty());
    }
  }

  /** Runs a procedure. As the last thing that a procedure does, it uses no stack. */
  record Call(List<Value> results, Procedure procedure, List<Value> arguments, Origin origin)
      implements Step {}

  /** Makes a function that can be passed around at run time, and takes one argument. */
  record Close(Value result, Procedure procedure, Origin origin) implements Step {
    @Override
    public List<Value> results() {
      return List.of(result);
    }
  }

  /** Calls whichever function some {@link Close} made. */
  record Invoke(List<Value> results, Value function, List<Value> arguments, Origin origin)
      implements Step {}

  /** Makes the empty cell of a lazy value that may never be needed. */
  record Reserve(Value cell, Origin origin) implements Step {
    @Override
    public List<Value> results() {
      return List.of(cell);
    }
  }

  /** Reads a cell, which the procedure fills the first time. */
  record Force(List<Value> results, Value cell, Procedure procedure, Origin origin)
      implements Step {}

  /** What tasks need from the runtime. */
  record Primitive(List<Value> results, Kind kind, List<Value> operands, Origin origin)
      implements Step {
    /** A handle has the type of a function that gives what it holds. */
    public enum Kind {
      /** The handle of the values of one element of a ragged array. */
      BOX,
      UNBOX,
      /**
       * Whether a problem's parts become tasks: it is not below its cut-off, and other threads
       * could use more now. The operands are its procedure's number and its size.
       */
      WANTS_TASKS,
      /** From here to the step that leaves it, this thread shares no work. */
      ENTER_SEQ,
      LEAVE_SEQ,
      /**
       * An array as a problem's result that may be released: a copy, unless it is too short for
       * that.
       */
      OWN,
      /** Gives up the results of a problem's parts, unless they are short. */
      RELEASE
    }
  }

  /**
   * A call of a function with no body. It has a cost, and runs if it is bound to a Java method.
   *
   * @param spent arguments that are results of a problem's parts, and that nothing reads afterwards
   */
  record Extern(
      List<Value> results,
      Expr.Extern function,
      List<Value> arguments,
      List<Value> spent,
      Origin origin)
      implements Step {}

  /**
   * Finds a header's input sizes, or its output sizes, as its results, and checks those ports.
   *
   * @param ports the values of each input, or of each output
   * @param known the Int inputs and the input sizes, as far as they are known before this step
   */
  record Sizes(
      List<Value> results,
      Header header,
      boolean ofInputs,
      List<List<Value>> ports,
      Map<Binder, Value> known,
      Origin origin)
      implements Step {}
}
