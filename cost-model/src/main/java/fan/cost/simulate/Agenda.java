package fan.cost.simulate;

import fan.cost.profile.Timeline.Use;
import java.util.ArrayList;
import java.util.List;

/** One task's actions in the making. Work that follows work is one action, and so are phases. */
final class Agenda {
  private final List<Task.Action> actions = new ArrayList<>();
  private final int processors;
  private List<Lockstep.Phase> phases = List.of();
  private int equation;
  private double pending;

  Agenda(int equation, int processors) {
    this.equation = equation;
    this.processors = processors;
  }

  int equation() {
    return equation;
  }

  void beginEquation(int next) {
    settle();
    equation = next;
  }

  void work(double time) {
    pending += time;
  }

  void spend(Use use, double time) {
    if (time > 0) {
      add(new Task.Spend(use, equation, time));
    }
  }

  void add(Task.Action action) {
    settle();
    phases = List.of();
    actions.add(action);
  }

  void add(Lockstep.Phase phase) {
    settle();
    if (phases.isEmpty()) {
      phases = new ArrayList<>();
      actions.add(new Lockstep(processors, phases));
    }
    phases.add(phase);
  }

  private void settle() {
    if (pending > 0 && phases.isEmpty()) {
      actions.add(new Task.Spend(Use.WORK, equation, pending));
    } else if (pending > 0) {
      phases.add(new Lockstep.Repeated(equation, pending));
    }
    pending = 0;
  }

  Task toTask(double work, double wordsIn, double wordsOut) {
    settle();
    return new Task(equation, work, wordsIn, wordsOut, actions);
  }
}
