package fan.plan.lower;

import fan.language.data.Fault;
import fan.plan.Pass;
import fan.plan.Schedule;
import fan.plan.Sink;
import fan.plan.Stage;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a sweep does with one element: some of a pass's stages, and a collector. Its state is the
 * total of each scan among the stages, and then the collector's.
 *
 * @param scans one for each scan among the stages
 */
record Pipeline(Pass pass, List<Stage> stages, List<Accumulator> scans, Collector collector) {
  /**
   * An element's place.
   *
   * @param later whether every total is known to have an element in it already
   */
  record Place(List<Atom> index, Atom position, boolean later) {}

  boolean filters() {
    return stages.stream().anyMatch(Stage.Filter.class::isInstance);
  }

  /** Writes the code for one element of these inputs, and gives the next state. */
  List<Atom> element(Lowering around, List<List<Leaf>> inputs, Place place, List<Atom> state) {
    Lowering element = around.inner(around.setting);
    for (int i = 0; i < inputs.size(); i++) {
      element.bind(pass.inputs().get(i).element(), element.leaves.at(inputs.get(i), place.index()));
    }
    if (around.routines.probes != null) {
      around.routines.probes.inElement(element, pass, place.index());
    }
    return collector.around(place.position(), state, given -> from(0, 0, element, place, given));
  }

  /** The state that it is given and that it gives starts with that of scan number {@code scan}. */
  private List<Atom> from(int first, int scan, Lowering element, Place place, List<Atom> state) {
    List<Atom> done = new ArrayList<>();
    int scanned = scan;
    for (int next = first; next < stages.size(); next++) {
      List<Atom> rest = Stmts.drop(done.size(), state);
      List<Leaf> arguments = element.leavesOf(stages.get(next).arguments());
      switch (stages.get(next)) {
        case Stage.Map map ->
            element.bind(
                map.results(), named(element, place, () -> map(map, element, place, arguments)));
        case Stage.Scan stage -> {
          Accumulator totals = scans.get(scanned++);
          List<Atom> before = rest.subList(0, totals.kinds().size());
          List<Atom> total =
              named(element, place, () -> totals.add(element, before, arguments, place.later()));
          element.bind(stage.results(), totals.valueOf(total));
          done.addAll(total);
        }
        case Stage.Filter filter -> {
          Atom keep =
              named(element, place, () -> element.apply(filter.function(), arguments))
                  .getFirst()
                  .atom();
          element.count(
              filter.origin().span(),
              () -> element.builder.op(Op.SELECT, keep, Constant.ONE, Constant.ZERO));
          int after = next + 1;
          int nextScan = scanned;
          return Stmts.join(
              done,
              element.builder.choose(
                  keep, () -> from(after, nextScan, element, place, rest), () -> rest));
        }
      }
    }
    List<Atom> own = Stmts.drop(done.size(), state);
    Supplier<List<Atom>> take = () -> collector.take(element, place.position(), own, place.later());
    boolean combines = pass.sink() instanceof Sink.Reduce || pass.sink() instanceof Sink.Histogram;
    return Stmts.join(done, combines ? named(element, place, take) : take.get());
  }

  /** Writes code whose errors name the element, if the run is one that reports them. */
  private <T> T named(Lowering element, Place place, Supplier<T> write) {
    if (element.routines.fidelity != Fidelity.WRITTEN_ORDER
        || pass.schedule().kind() == Schedule.Kind.INLINE) {
      return write.get();
    }
    element.builder.effect(
        Op.ENTER_ELEMENT, Site.of(Fault.INDEX, pass.origin().span()), place.index());
    T written = write.get();
    element.builder.effect(Op.LEAVE_ELEMENT);
    return written;
  }

  private List<Leaf> map(Stage.Map stage, Lowering element, Place place, List<Leaf> arguments) {
    Lowering function = element.inner(element.setting);
    collector.direct(stage, function, place.position());
    List<Atom> index =
        stage.indexed()
            ? place.index().stream().map(each -> element.builder.convert(Kind.LONG, each)).toList()
            : List.of();
    return function.write(stage.function(), Stmts.join(Leaves.singles(index), arguments));
  }

  /** Checks the scans' totals in a final state, and gives the collector's part of it. */
  List<Atom> settle(Lowering at, List<Atom> state) {
    List<Atom> rest = state;
    for (Accumulator scan : scans) {
      scan.watch(at, rest.subList(0, scan.kinds().size()));
      rest = Stmts.drop(scan.kinds().size(), rest);
    }
    return rest;
  }
}
