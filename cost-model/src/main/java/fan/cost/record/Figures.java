package fan.cost.record;

import static fan.plan.Probe.FIGURES_OF_A_VALUE;

import fan.cost.record.Node.Bulk;
import fan.plan.Probe.Mark;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Numbers the marks, and reads what the latest one shows, by each value's position in it. */
final class Figures {
  private final List<Runnable> actions = new ArrayList<>();
  private int mostShown;
  private double[] figures = {};

  Mark mark(List<Value> shown, Runnable action) {
    actions.add(action);
    mostShown = Math.max(mostShown, shown.size());
    return new Mark(actions.size() - 1, shown);
  }

  /** With room for a pass's cut after its values. */
  double[] allocate() {
    figures = new double[FIGURES_OF_A_VALUE * (mostShown + 1)];
    return figures;
  }

  void reach(int mark) {
    actions.get(mark).run();
  }

  double scalar(int value) {
    return figures[FIGURES_OF_A_VALUE * value];
  }

  double words(int from, int to) {
    double words = 0;
    for (int value = from; value < to; value++) {
      words += figures[FIGURES_OF_A_VALUE * value + 1];
    }
    return words;
  }

  double lastSize(int value) {
    return figures[FIGURES_OF_A_VALUE * value + 2];
  }

  /** Of arrays of one shape, taken together. */
  Bulk bulk(int from, int to) {
    return new Bulk(from < to ? scalar(from) : 0, words(from, to));
  }

  List<Bulk> each(int from, int to) {
    return IntStream.range(from, to).mapToObj(value -> bulk(value, value + 1)).toList();
  }

  Node.Cut cut(int valuesBefore) {
    int at = FIGURES_OF_A_VALUE * valuesBefore;
    return new Node.Cut((int) Math.max(1, figures[at]), figures[at + 1] != 0, figures[at + 2] != 0);
  }
}
