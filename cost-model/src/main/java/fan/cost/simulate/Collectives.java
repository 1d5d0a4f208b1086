package fan.cost.simulate;

import fan.cost.profile.Collective.Kind;
import fan.cost.profile.Timeline.Use;
import fan.cost.record.Node;
import fan.cost.record.Node.Bulk;
import fan.plan.Sink;
import fan.plan.Stage;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Turns data-parallel steps into work on blocks and collective operations, by the algorithms that
 * the paper's Table 1 prices. A butterfly takes a whole number of rounds.
 */
record Collectives(Setting setting, Agenda agenda) {
  /** In a scan of the counts that tell each processor where its elements go. */
  private static final int OPERATIONS_ON_COUNTS = 2;

  private int processors() {
    return setting.processors();
  }

  void add(Node.Sweep sweep) {
    gather(sweep.traffic().shared(), 1);
    int count = sweep.count();
    IntToDoubleFunction block =
        each -> sweep.operationsOf(edge(count, each), edge(count, each + 1));
    List<Node.Combining> operators = sweep.operators();
    int scans = (int) sweep.pass().stages().stream().filter(Stage.Scan.class::isInstance).count();
    Bulk result = sweep.traffic().result();
    if (!sweep.pass().isParallel()) {
      double carried =
          operators.stream().limit(scans).mapToDouble(Node.Combining::words).sum()
              + (sweep.pass().sink() instanceof Sink.Store ? 0 : result.words());
      agenda.add(new Lockstep.Relay(agenda.equation(), block, carried));
      return;
    }
    agenda.add(new Lockstep.Local(agenda.equation(), Use.WORK, block));
    for (Node.Combining scan : operators.subList(0, scans)) {
      butterfly(Kind.SCAN, 1, scan.words(), 2 * scan.operations());
    }
    spread(Use.WORK, count, sweep.repeated());
    switch (sweep.pass().sink()) {
      case Sink.Reduce _ ->
          butterfly(Kind.ALL_REDUCE, 1, result.words(), operators.getLast().operations());
      case Sink.Histogram _ ->
          butterfly(
              Kind.ALL_REDUCE,
              1,
              result.words(),
              result.elements() * operators.getLast().operations());
      case Sink.Store _ when sweep.pass().filters() ->
          butterfly(Kind.SCAN, 1, 1, OPERATIONS_ON_COUNTS);
      case Sink.Append _ -> butterfly(Kind.SCAN, 1, 1, OPERATIONS_ON_COUNTS);
      case Sink.Store _, Sink.Discard _ -> {}
    }
  }

  void add(Node.Movement moved) {
    Bulk bulk = moved.bulk().getFirst();
    int count = (int) bulk.elements();
    double times = moved.times();
    double block = bulk.wordsInABlock(processors());
    switch (moved.kind()) {
      case READ -> butterfly(Kind.BROADCAST, times, bulk.words(), 0);
      case COPY ->
          spread(Use.OVERHEAD, count, times * bulk.words() * setting.overheads().copying());
      case GATHER -> gather(moved.bulk(), times);
      case HALO -> exchange(Kind.HALO, times, 2, bulk.words(), 0);
      case SHIFT -> exchange(Kind.SHIFT, times, 1, block, 0);
      case EXCHANGE, JOIN -> {
        spread(Use.WORK, count, moved.operations());
        exchange(Kind.ALL_TO_ALL, times, processors(), block, 0);
      }
      case SORT -> {
        int length = edge(count, 1);
        double share = count < 2 ? 0 : Math.log(length) / Math.log(count);
        spread(Use.WORK, count, moved.operations() * share);
        butterfly(Kind.MERGE, times, block, length);
      }
    }
  }

  /** Brings whole arrays to every processor: the table's {@code copy}. */
  void gather(List<Bulk> arrays, double times) {
    if (!arrays.isEmpty()) {
      double block = arrays.stream().mapToDouble(each -> each.wordsInABlock(processors())).sum();
      exchange(Kind.ALL_GATHER, times, processors(), block * (processors() - 1) / processors(), 0);
    }
  }

  /** Where a processor's block starts. */
  private int edge(int count, int processor) {
    return (int) Math.min(count, (long) processor * Math.ceilDiv(count, processors()));
  }

  /** So much time in all, for even work on so many elements. */
  private void spread(Use use, int count, double total) {
    if (total > 0) {
      IntToDoubleFunction time =
          each -> total / count * (edge(count, each + 1) - edge(count, each));
      agenda.add(new Lockstep.Local(agenda.equation(), use, time));
    }
  }

  private void butterfly(Kind kind, double times, double wordsInARound, double workInARound) {
    int rounds = Integer.SIZE - Integer.numberOfLeadingZeros(processors() - 1);
    exchange(kind, times, rounds, rounds * wordsInARound, workInARound);
  }

  private void exchange(Kind kind, double times, int rounds, double words, double workInARound) {
    agenda.add(
        new Lockstep.Exchange(agenda.equation(), kind, times, rounds, times * words, workInARound));
  }
}
