package fan.spark;

import fan.runtime.Generated;
import fan.runtime.load.ClassCache;
import fan.runtime.support.Halt;
import fan.runtime.support.Launch;
import fan.runtime.support.Slab;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A kernel's classes, as they are sent to the executors, which so need no compiler.
 *
 * @param digest of its source
 */
record Shipment(
    String digest,
    Map<String, byte[]> classes,
    int registers,
    List<Launch.Output> outputs,
    boolean inWrittenOrder)
    implements Serializable {

  /** Each JVM loads a kernel once, so that the JIT's work on it lasts from task to task. */
  private static final Map<String, Launch> LOADED = new ConcurrentHashMap<>();

  /** Spark runs a task on each core, so a task takes one thread. */
  Part run(List<Slab> arguments) {
    Launch launch =
        LOADED.computeIfAbsent(
            digest + outputs,
            _ ->
                new Launch(
                    Generated.instantiate(ClassCache.define(classes, List.of())),
                    registers,
                    outputs));
    return run(launch, inWrittenOrder, arguments, 1);
  }

  /** Only a halt in the written order has anything to say. */
  static Part run(Launch launch, boolean inWrittenOrder, List<Slab> arguments, int threads) {
    try {
      return Part.of(
          inWrittenOrder
              ? launch.inOrder(arguments)
              : launch
                  .attempt(arguments, launch.worker(threads))
                  .orElseThrow(() -> new Halt(-1, new long[0], "in doubt", List.of())));
    } catch (Halt halt) {
      return new Part(List.of(), halt);
    }
  }
}
