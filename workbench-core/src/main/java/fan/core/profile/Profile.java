package fan.core.profile;

import fan.cost.formula.Numbers;
import fan.cost.profile.Equations;
import fan.cost.profile.Timeline;
import fan.cost.profile.Timeline.Use;
import fan.cost.profile.Totals;
import fan.language.tree.Program;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/**
 * One run of a program, simulated or real.
 *
 * @param setting a line that says what it ran on, and how
 * @param inSeconds whether times are seconds, and not operations
 * @param processors for an ideal run, the most that were in use at once
 * @param work the time on one processor with no overheads; for a real run, on one thread
 * @param span the time of the same tasks with no overheads and any number of processors; a real run
 *     has none
 * @param notes where the costs came from, and what was left out
 */
public record Profile(
    Program program,
    String setting,
    Kind kind,
    boolean inSeconds,
    int processors,
    double work,
    OptionalDouble span,
    Equations equations,
    Timeline timeline,
    Totals totals,
    List<String> notes) {

  /** What ran it. */
  public enum Kind {
    IDEAL,
    STEALING,
    GENERATOR,
    REAL
  }

  public double time() {
    return totals.time();
  }

  public double speedUp() {
    return SpeedUp.of(processors, work, time(), totals.tasks()).speedUp();
  }

  /** The work over the span: how many processors the tasks could keep busy, on average. */
  public OptionalDouble parallelism() {
    return span.stream().map(longest -> longest > 0 ? work / longest : 1).findFirst();
  }

  /** The part of all the processors' time, from 0 to 1, that went to a use. */
  public double share(Use use) {
    return shareOf(totals.spentOn(use), processors);
  }

  /** The same for the generator, or else for the processor that starts the program. */
  public double shareOfFirst(Use use) {
    return shareOf(totals.spentByFirstOn(use), 1);
  }

  /** The same for the executors, or else for all the other processors. */
  public double shareOfOthers(Use use) {
    return shareOf(totals.spentOn(use) - totals.spentByFirstOn(use), processors - 1);
  }

  private double shareOf(double spent, int among) {
    return among > 0 && time() > 0 ? Math.clamp(spent / (among * time()), 0, 1) : 0;
  }

  /** A time, in its unit. */
  public String format(double time) {
    return inSeconds ? Numbers.formatSeconds(time) : Numbers.format(time);
  }

  /** The main figures in words, by name. */
  public Map<String, String> summary() {
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put("time", format(time()) + (inSeconds ? "" : " operations"));
    lines.put(kind == Kind.REAL ? "on one thread" : "work", format(work));
    span.ifPresent(longest -> lines.put("span", format(longest)));
    parallelism().ifPresent(mean -> lines.put("average parallelism", Numbers.format(mean)));
    if (kind == Kind.IDEAL) {
      lines.put("most processors in use", Integer.toString(processors));
    } else {
      lines.put("speed-up", Numbers.format(speedUp()));
      lines.put("processors' time", uses(this::share));
    }
    if (kind == Kind.GENERATOR) {
      lines.put("generator's time", uses(this::shareOfFirst));
      lines.put("executors' time", uses(this::shareOfOthers));
    }
    lines.put("tasks", Long.toString(totals.tasks()));
    if (!totals.collectives().isEmpty()) {
      lines.put("rounds of messages", Numbers.format(totals.rounds()));
    }
    return lines;
  }

  private static String uses(ToDoubleFunction<Use> share) {
    double work = share.applyAsDouble(Use.WORK);
    double overhead = share.applyAsDouble(Use.OVERHEAD);
    double messages = share.applyAsDouble(Use.MESSAGES);
    return "%s work, %s overhead, %s fetching, %s idle"
        .formatted(
            percent(work),
            percent(overhead),
            percent(messages),
            percent(Math.max(0, 1 - work - overhead - messages)));
  }

  /** A share from 0 to 1, as {@code 12%}. */
  public static String percent(double share) {
    return String.format(Locale.ROOT, "%.0f%%", 100 * share);
  }
}
