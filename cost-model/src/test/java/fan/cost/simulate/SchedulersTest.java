package fan.cost.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import fan.cost.machine.Overheads;
import fan.cost.profile.Activity;
import fan.cost.profile.Timeline;
import fan.cost.profile.Timeline.Use;
import fan.cost.profile.Totals;
import fan.cost.simulate.Scheduling.Creation;
import fan.cost.simulate.Scheduling.Scheduler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class SchedulersTest {
  private static final Overheads DEAR = new Overheads(7, 1, 3, 20, 0.5, 0, 0, true);
  private static final Scheduling EAGER = Scheduling.DEFAULT.with(Creation.EAGER);
  private static final Scheduling GENERATOR = Scheduling.DEFAULT.with(Scheduler.GENERATOR);

  /** A task, with its span and its count of tasks as they were worked out while making it. */
  private record Tree(Task task, double span, int tasks) {}

  private record Stretch(int processor, Use use, double from, double to) {}

  private static Task.Spend work(double time) {
    return new Task.Spend(Use.WORK, 0, time);
  }

  private static Task leaf(double work) {
    return new Task(0, work, 4, 2, List.of(work(work)));
  }

  private static Task parent(Task.Offer offer, List<Task> children) {
    double work = children.stream().mapToDouble(Task::work).sum();
    return new Task(
        0, work, 0, 0, List.of(new Task.Fork(0, children.size(), children::get, offer, false)));
  }

  private static Tree randomTree(Random random, int depth, boolean lazy) {
    double own = random.nextInt(random.nextInt(8) == 0 ? 500 : 20);
    List<Task.Action> actions = new ArrayList<>(List.of(work(own)));
    double work = own;
    double span = own;
    int tasks = 1;
    for (int forks = depth == 0 ? 0 : random.nextInt(3); forks > 0; forks--) {
      List<Tree> children =
          IntStream.range(0, 1 + random.nextInt(4))
              .mapToObj(_ -> randomTree(random, depth - 1, lazy))
              .toList();
      Task.Offer offer = random.nextBoolean() ? Task.Offer.ABSORBABLE : Task.Offer.SEPARATE;
      actions.add(new Task.Fork(0, children.size(), at -> children.get(at).task(), offer, lazy));
      actions.add(work(5));
      work += 5 + children.stream().mapToDouble(child -> child.task().work()).sum();
      span += 5 + children.stream().mapToDouble(Tree::span).max().orElseThrow();
      tasks += children.stream().mapToInt(Tree::tasks).sum();
    }
    return new Tree(new Task(0, work, random.nextInt(9), 1, actions), span, tasks);
  }

  private static Timeline timeline(Task main, int p, Overheads overheads, Scheduling scheduling) {
    return listener -> {
      if (scheduling.hasGenerator()) {
        new Generator(p, overheads, scheduling, listener).replay(main);
      } else {
        new Stealing(p, overheads, scheduling, listener).replay(main);
      }
    };
  }

  private static Totals replay(Task main, int p, Overheads overheads, Scheduling scheduling) {
    return new Totals(timeline(main, p, overheads, scheduling), 1);
  }

  private static List<Stretch> stretches(Timeline timeline) {
    List<Stretch> all = new ArrayList<>();
    timeline.replay(
        new Timeline.Listener() {
          @Override
          public void occupied(int processor, Use use, int equation, double from, double to) {
            all.add(new Stretch(processor, use, from, to));
          }
        });
    return all;
  }

  @Test
  void withNoOverheadsStealingKeepsToBrentsBounds() {
    for (int seed = 0; seed < 100; seed++) {
      Tree tree = randomTree(new Random(seed), 5, false);
      double work = tree.task().work();
      for (Scheduling how : List.of(Scheduling.DEFAULT, EAGER, EAGER.withPriorities(true))) {
        assertThat(replay(tree.task(), 1, Overheads.NONE, how).time()).isEqualTo(work);
        assertThat(replay(tree.task(), Integer.MAX_VALUE, Overheads.NONE, how).time())
            .isEqualTo(tree.span());
        for (int p : List.of(2, 3, 16)) {
          assertThat(replay(tree.task(), p, Overheads.NONE, how.withSeed(seed)).time())
              .isBetween(Math.max(work / p, tree.span()), work / p + tree.span());
        }
      }
      assertThat(replay(tree.task(), 5, DEAR, EAGER).tasks()).isEqualTo(tree.tasks());
    }
  }

  @Test
  void allTheWorkIsDoneOnceAndNoProcessorDoesTwoThingsAtATime() {
    for (int seed = 0; seed < 60; seed++) {
      Tree tree = randomTree(new Random(seed), 5, seed % 2 == 0);
      for (Scheduling how :
          List.of(Scheduling.DEFAULT, EAGER, GENERATOR, GENERATOR.withPriorities(true))) {
        int p = 1 + seed % 7;
        List<Stretch> all = stretches(timeline(tree.task(), p, DEAR, how));
        all.sort(Comparator.comparingInt(Stretch::processor).thenComparingDouble(Stretch::from));
        double work = 0;
        Stretch last = new Stretch(-1, Use.WORK, 0, 0);
        for (Stretch next : all) {
          assertThat(next.processor() > last.processor() || next.from() >= last.to()).isTrue();
          work += next.use() == Use.WORK ? next.to() - next.from() : 0;
          last = next;
        }
        assertThat(last.processor()).isLessThan(p);
        assertThat(work).isCloseTo(tree.task().work(), Offset.offset(1e-6));
      }
    }
  }

  @Test
  void aSeedDecidesEveryEvent() {
    Random random = new Random(3);
    Task main =
        parent(
            Task.Offer.ABSORBABLE,
            IntStream.range(0, 9).mapToObj(_ -> randomTree(random, 5, false).task()).toList());
    List<Stretch> first = stretches(timeline(main, 16, DEAR, Scheduling.DEFAULT));
    assertThat(stretches(timeline(main, 16, DEAR, Scheduling.DEFAULT))).isEqualTo(first);
    assertThat(stretches(timeline(main, 16, DEAR, Scheduling.DEFAULT.withSeed(2))))
        .isNotEqualTo(first);
  }

  @Test
  void aStolenTaskPaysForItsRequestItsDataAndItsResult() {
    Task main = parent(Task.Offer.ABSORBABLE, List.of(leaf(1000), leaf(1000)));
    double there = 20 + (20 + 4 * 0.5);
    double back = 20 + 2 * 0.5;
    assertThat(replay(main, 2, DEAR, Scheduling.DEFAULT).time())
        .isEqualTo(there + (7 + 3) + 1000 + back + 3);
  }

  @Test
  void aParentAbsorbsTheChildrenThatNoThiefIsFreeFor() {
    Task main = parent(Task.Offer.ABSORBABLE, Collections.nCopies(6, leaf(5)));
    assertThat(replay(main, 2, DEAR, Scheduling.DEFAULT).tasks()).isEqualTo(2);
    assertThat(replay(main, 2, DEAR, EAGER).tasks()).isEqualTo(7);
  }

  @Test
  void prioritiesStartALongTaskFirst() {
    List<Task> children = new ArrayList<>(Collections.nCopies(10, leaf(10)));
    children.add(leaf(100));
    Task main = parent(Task.Offer.SEPARATE, children);
    assertThat(replay(main, 2, Overheads.NONE, Scheduling.DEFAULT).time()).isEqualTo(150);
    assertThat(replay(main, 2, Overheads.NONE, Scheduling.DEFAULT.withPriorities(true)).time())
        .isEqualTo(100);
    assertThat(replay(main, 3, Overheads.NONE, GENERATOR.withPriorities(true)).time())
        .isEqualTo(100);
  }

  @Test
  void aBusyGeneratorLimitsItsExecutors() {
    Task main = parent(Task.Offer.SEPARATE, Collections.nCopies(1000, leaf(1000)));
    double serving = 1000 * (7 + (20 + 4 * 0.5) + (20 + 2 * 0.5));
    assertThat(replay(main, 5, DEAR, GENERATOR).time()).isBetween(1e6 / 4, 1.1e6 / 4);
    Totals many = replay(main, 500, DEAR, GENERATOR);
    assertThat(many.time()).isBetween(serving, 1.03 * serving);
    assertThat(many.spentByFirstOn(Use.WORK)).isZero();
  }

  @Test
  void aQueueHoldsAQuickStageBack() {
    Task.Channel channel = new Task.Channel(2, 1);
    List<Task.Action> quick = new ArrayList<>();
    List<Task.Action> slow = new ArrayList<>();
    for (int item = 0; item < 10; item++) {
      quick.addAll(List.of(work(1), new Task.Put(channel)));
      slow.addAll(List.of(new Task.Take(channel), work(10)));
    }
    Task main =
        parent(
            Task.Offer.TOGETHER,
            List.of(new Task(0, 10, 0, 0, quick), new Task(0, 100, 0, 0, slow)));
    assertThat(replay(main, 1, Overheads.NONE, Scheduling.DEFAULT).time()).isEqualTo(110);
    List<Stretch> all = stretches(timeline(main, 4, Overheads.NONE, Scheduling.DEFAULT));
    assertThat(all.getLast().to()).isEqualTo(101);
    assertThat(
            all.stream()
                .filter(each -> each.to() - each.from() == 1)
                .mapToDouble(Stretch::to)
                .max())
        .hasValue(62);
  }

  @Test
  void activityCountsTheTasksInEachState() {
    Task main = parent(Task.Offer.SEPARATE, Collections.nCopies(4, leaf(Activity.SLICES / 2.0)));
    Activity activity =
        new Activity(timeline(main, 2, Overheads.NONE, Scheduling.DEFAULT), Activity.SLICES, 2);
    int late = Activity.SLICES - 10;
    assertThat(List.of(Activity.State.values()))
        .map(state -> List.of(activity.tasks(state, 10), activity.tasks(state, late)))
        .containsExactly(
            List.of(2.0, 2.0), List.of(2.0, 0.0), List.of(0.0, 0.0), List.of(1.0, 1.0));
    assertThat(activity.share(1, Use.WORK, late)).isOne();
  }
}
