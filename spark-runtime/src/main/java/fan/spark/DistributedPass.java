package fan.spark;

import fan.plan.Pass;
import fan.plan.Schedule;
import fan.plan.Sink;
import fan.plan.Stage;
import fan.plan.Value;
import fan.runtime.support.Slab;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the blocks of its inputs, as in section 6 of the paper. Each block adds itself up,
 * and the driver combines the totals in their order; a scan then sweeps again from the total before
 * it. Where an operator is not associative, each block hands its total on to the next instead.
 */
final class DistributedPass {
  private final Site site;
  private final Pass pass;
  private final Job job;
  private final List<Pass.Input> inputs;
  private final Value firstRow;

  /** For each scan so far, what each block starts from. */
  private final List<List<Optional<List<Slab>>>> carries = new ArrayList<>();

  DistributedPass(Site site, Pass pass) {
    this.site = site;
    this.pass = pass;
    this.job =
        new Job(site, Job.layoutOf(site, pass.inputs().stream().map(Pass.Input::array).toList()));
    this.inputs =
        pass.inputs().stream()
            .map(input -> new Pass.Input(job.feed(input.array()), input.element()))
            .toList();
    this.firstRow = job.number(Layout.Range::from);
    site.placement().readsWhole(pass).forEach(job.shared::need);
  }

  List<Held> run() {
    for (int at = 0; at < pass.stages().size(); at++) {
      if (pass.stages().get(at) instanceof Stage.Scan scan) {
        boolean parallel = scan.operator().associativity().holds();
        carries.add(parallel ? carriesAtOnce(scan, at) : carriesInTurn(scan, at));
      }
    }
    return switch (pass.sink()) {
      case Sink.Reduce sink -> Site.held(pass.results(), total(sink));
      case Sink.Histogram sink -> Site.held(pass.results(), bins(sink));
      case Sink.Discard sink -> {
        job.collect(block -> all(block).into(sink, List.of()));
        yield List.of();
      }
      case Sink.Store _, Sink.Append _ -> {
        List<Value> result = List.of(site.values().rowsOf(pass.results().getFirst()));
        yield List.of(job.store(block -> all(block).into(pass.sink(), result)));
      }
    };
  }

  private BlockPass all(int block) {
    return first(pass.stages().size(), block);
  }

  private BlockPass first(int stages, int block) {
    BlockPass own = new BlockPass(site, inputs);
    int scans = 0;
    for (Stage stage : pass.stages().subList(0, stages)) {
      if (stage instanceof Stage.Scan scan) {
        own.add(scan, carries.get(scans++).get(block));
      } else {
        own.add(stage, firstRow);
      }
    }
    return own;
  }

  private List<Optional<List<Slab>>> carriesAtOnce(Stage.Scan scan, int at) {
    Optional<List<Slab>> start = slabs(scan.start());
    if (job.layout.blocks() == 1) {
      return List.of(start);
    }
    List<List<Slab>> totals =
        job.collect(block -> first(at, block).total(scan.operator(), scan.arguments(), true));
    List<Value> element = site.values().like(scan.arguments());
    List<Value> results = site.values().like(scan.results());
    Stage over =
        new Stage.Scan(
            results, scan.operator(), scan.backward(), scan.start(), element, scan.origin());
    Value array = site.values().arrayOf(1, results);
    List<Slab> running =
        combine(at, totals, element, List.of(over), new Sink.Store(results), List.of(array));
    List<Optional<List<Slab>>> before = new ArrayList<>();
    int passed = 0;
    for (List<Slab> total : totals) {
      int neighbour = scan.backward() ? passed + Rows.count(total) : passed - 1;
      boolean exists = neighbour >= 0 && neighbour < Rows.count(running);
      before.add(exists ? Optional.of(Rows.element(running, neighbour)) : start);
      passed += Rows.count(total);
    }
    return List.copyOf(before);
  }

  private List<Optional<List<Slab>>> carriesInTurn(Stage.Scan scan, int at) {
    int blocks = job.layout.blocks();
    List<Optional<List<Slab>>> before = new ArrayList<>(List.of(slabs(scan.start())));
    while (before.size() < blocks) {
      int block = scan.backward() ? blocks - before.size() : before.size() - 1;
      BlockPass own = first(at, block);
      own.add(scan, before.getLast());
      before.add(only(job.collect(block, own.end())).or(before::getLast));
    }
    return scan.backward() ? before.reversed() : before;
  }

  private List<Slab> total(Sink.Reduce sink) {
    List<Value> element = site.values().like(sink.arguments());
    Function<List<List<Slab>>, List<Slab>> merged =
        totals ->
            combine(
                "total",
                totals,
                element,
                List.of(),
                new Sink.Reduce(sink.operator(), sink.start(), element),
                pass.results());
    IntFunction<Job.Work> own =
        block -> all(block).total(sink.operator(), sink.arguments(), sink.start() != null);
    if (sink.operator().associativity().holds()) {
      return merged.apply(job.collect(own));
    }
    Optional<List<Slab>> total = slabs(sink.start());
    List<Slab> nothing = List.of();
    for (int block = 0; block < job.layout.blocks(); block++) {
      if (total.isPresent()) {
        total = Optional.of(job.collect(block, all(block).totalFrom(total.get(), sink)));
      } else {
        nothing = job.collect(block, own.apply(block));
        total = only(nothing);
      }
    }
    // With no element at all, the program's own `reduce` says so.
    return total.isPresent() ? total.get() : merged.apply(List.of(nothing));
  }

  private List<Slab> bins(Sink.Histogram sink) {
    List<List<Slab>> entries = job.collect(block -> all(block).entries(sink));
    List<Value> entry = site.values().like(sink.arguments());
    Sink merging = new Sink.Histogram(sink.operator(), sink.start(), sink.bins(), entry);
    return combine("bins", entries, entry, List.of(), merging, pass.results());
  }

  /** A pass on the driver, over the arrays that the blocks gave, one after the other. */
  private List<Slab> combine(
      Object purpose,
      List<List<Slab>> pieces,
      List<Value> element,
      List<Stage> stages,
      Sink sink,
      List<Value> results) {
    Fragment fragment = new Fragment(site, false);
    site.placement().readsWhole(pass).forEach(fragment::need);
    Value array = site.values().arrayOf(1, element);
    List<Slab> joined = Rows.join(Blocks.model(pieces, pass.origin().span()), pieces);
    fragment.take(array, new Held.Local(joined, false));
    List<Pass.Input> input = List.of(new Pass.Input(array, element));
    fragment.steps.add(new Pass(results, input, stages, sink, Schedule.PLAIN, pass.origin()));
    return fragment.runHere(List.of("combined", purpose), results);
  }

  private Optional<List<Slab>> slabs(@Nullable List<Value> start) {
    return Optional.ofNullable(start).map(site::slabs);
  }

  private static Optional<List<Slab>> only(List<Slab> array) {
    return Rows.count(array) == 0 ? Optional.empty() : Optional.of(Rows.element(array, 0));
  }
}
