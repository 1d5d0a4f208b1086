package fan.cost.machine;

/**
 * What a machine charges beyond the program's work.
 *
 * @param sparking offering a child that its parent then absorbs
 * @param waking calling in the other processors, each time that the program turns parallel
 * @param copying a word within a processor
 * @param onePort whether a processor sends one message at a time, as Table 1 has it
 */
public record Overheads(
    double creating,
    double sparking,
    double switching,
    double latency,
    double word,
    double waking,
    double copying,
    boolean onePort) {
  public static final Overheads NONE = new Overheads(0, 0, 0, 0, 0, 0, 0, false);

  /** Of creating a task, where a pool is a stack that only its own processor touches. */
  private static final double PRIVATE_SPARK = 0.01;

  /** Likewise, where the other cores read it and it takes atomic operations. */
  private static final double SHARED_SPARK = 0.5;

  public static Overheads of(Machine machine) {
    return switch (machine.model()) {
      case MESSAGE_PASSING ->
          new Overheads(
              machine.get(Parameter.TTASK),
              machine.get(Parameter.TTASK) * PRIVATE_SPARK,
              machine.get(Parameter.TSWITCH),
              machine.get(Parameter.TS),
              machine.get(Parameter.TW),
              0,
              machine.get(Parameter.TCOPY),
              true);
      case FORK_JOIN ->
          new Overheads(
              machine.get(Parameter.T_TASK),
              machine.get(Parameter.T_TASK) * SHARED_SPARK,
              machine.get(Parameter.T_SWITCH),
              machine.get(Parameter.T_STEAL),
              0,
              machine.get(Parameter.T_FORK),
              0,
              false);
    };
  }

  /** Whether making tasks and moving them costs nothing. */
  public boolean areFree() {
    return creating + switching + latency + word + waking == 0;
  }

  /** From asking for a task to having its result, without its work or its data. */
  public double theft() {
    return 3 * latency + creating + 2 * switching;
  }

  /** The least work that is worth dividing: each half then outlasts getting another processor. */
  public double grain() {
    return 2 * (theft() + waking);
  }

  public double message(double words) {
    return latency + words * word;
  }
}
