package fan.runtime;

import fan.language.data.Data;
import fan.language.data.Fault;
import fan.language.source.Span;
import fan.language.tree.Program;
import fan.plan.Plan;
import fan.plan.Planner;
import fan.plan.lower.Fidelity;
import fan.runtime.load.ClassCache;
import fan.runtime.support.Failure;
import fan.runtime.support.Run;
import fan.runtime.support.Worker;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** The program as the user wrote it, compiled to run on one thread. Its answer or error stands. */
final class WrittenOrder {
  /** Enough for {@link Worker#MOST_WAITING_CALLS} calls of any but a large function. */
  private static final long STACK_BYTES = 512L << 20;

  private final Compiled code;
  private final Span entry;

  WrittenOrder(Program program, ClassCache cache) {
    Plan plan = Planner.inWrittenOrder(program);
    this.code = new Compiled(program, plan, Fidelity.WRITTEN_ORDER, cache);
    this.entry = program.entry().span();
  }

  List<Data> run(List<Data> inputs) {
    Run run = code.newRun(Runnable::run, 1);
    Worker worker = new Worker(run);
    FutureTask<List<Data>> running = new FutureTask<>(() -> code.run(inputs, worker));
    Thread.ofPlatform().daemon().name("fan-in-order").stackSize(STACK_BYTES).start(running);
    try {
      return running.get();
    } catch (InterruptedException e) {
      run.stop(e);
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } catch (ExecutionException e) {
      throw switch (e.getCause()) {
        case Failure failure -> code.locate(failure, worker.trail);
        case StackOverflowError _ -> Fault.RECURSION.at(entry);
        case OutOfMemoryError _ -> Fault.OUT_OF_MEMORY.at(entry);
        case CancellationException cancelled -> cancelled;
        case null, default -> new IllegalStateException(e);
      };
    }
  }
}
