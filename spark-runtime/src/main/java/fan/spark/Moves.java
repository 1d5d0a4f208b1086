package fan.spark;

import fan.language.data.Fault;
import fan.language.tree.Skeleton;
import fan.plan.Block;
import fan.plan.Step;
import fan.plan.Value;
import fan.spark.Layout.Range;
import java.util.ArrayList;
import java.util.List;

/** The steps that take a distributed array's rows to other blocks, or one of them to the driver. */
record Moves(Site site) {
  List<Held> run() {
    if (site.step() instanceof Step.Index index) {
      return element(index);
    }
    Step.Arrange view = (Step.Arrange) site.step();
    return List.of(view.skeleton() == Skeleton.APPEND ? append(view) : rearranged(view));
  }

  private List<Held> element(Step.Index step) {
    site.check(List.of());
    int row = (int) site.scope().bits(step.index().getFirst());
    Job job = new Job(site, site.spread(step.array()).layout);
    List<Value> index = new ArrayList<>(step.index());
    index.forEach(job.shared::need);
    index.set(0, job.number(own -> row - own.from()));
    Step local = new Step.Index(step.results(), job.feed(step.array()), index, step.origin());
    Block piece = new Block(List.of(), List.of(local), step.results());
    return Site.held(
        step.results(),
        job.collect(job.layout.blockOf(row), new Job.Work("element", piece, List.of())));
  }

  private Held rearranged(Step.Arrange view) {
    site.check(List.of());
    Value array = view.operands().getLast();
    Held.Spread source = site.spread(array);
    int rows = source.layout.rows();
    long bytes = Rows.bytes(source.hollow);
    Value result = site.values().any(view.result().type());
    List<Step> steps = new ArrayList<>();
    Job job;
    switch (view.skeleton()) {
      case SLICE -> {
        int from = number(view, 0);
        int length = number(view, 1) - from;
        job = new Job(site, site.blocks().layoutFor(length, bytes / Math.max(1, rows) * length));
        result = job.rows(array, own -> List.of(own.shifted(from)));
      }
      case REVERSE -> {
        job = new Job(site, source.layout);
        Value mirror =
            job.rows(array, own -> List.of(new Range(rows - own.to(), rows - own.from())));
        site.arrange(steps, result, Skeleton.REVERSE, mirror);
      }
      case SPLIT -> {
        int width = rows / number(view, 0);
        job = new Job(site, site.blocks().layoutFor(number(view, 0), bytes));
        Value all =
            job.rows(array, own -> List.of(new Range(own.from() * width, own.to() * width)));
        site.arrange(steps, result, Skeleton.SPLIT, job.number(Range::length), all);
      }
      default -> {
        job = new Job(site, source.layout);
        site.arrange(steps, result, view.skeleton(), job.feed(array));
      }
    }
    Job.Work work = Job.Work.of("moved", steps, result);
    return job.store(_ -> work);
  }

  private Held append(Step.Arrange view) {
    Held.Spread first = site.spread(view.operands().getFirst());
    Held.Spread second = site.spread(view.operands().getLast());
    int before = first.layout.rows();
    if ((long) before + second.layout.rows() > Integer.MAX_VALUE) {
      throw Fault.TOO_LARGE.at(view.origin().span());
    }
    int rows = before + second.layout.rows();
    long bytes = Rows.bytes(first.hollow) + Rows.bytes(second.hollow);
    Job job = new Job(site, site.blocks().layoutFor(rows, bytes));
    List<Step> steps = new ArrayList<>();
    Value both =
        site.arrange(
            steps,
            site.values().any(view.result().type()),
            Skeleton.APPEND,
            job.rows(view.operands().getFirst(), own -> List.of(own.within(0, before))),
            job.rows(
                view.operands().getLast(),
                own -> List.of(own.within(before, rows).shifted(-before))));
    return job.store(_ -> Job.Work.of("appended", steps, both));
  }

  private int number(Step.Arrange view, int operand) {
    return (int) site.scope().bits(view.operands().get(operand));
  }
}
