package fan.rewrite.search;

import fan.language.tree.Expr;
import fan.language.tree.Program;
import fan.language.tree.Type;
import fan.rewrite.Match;
import fan.rewrite.Rewriter;
import fan.rewrite.Step;
import fan.rewrite.rule.Rule;
import fan.rewrite.search.Search.Stop;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Explores the rewrites of one part of a program. It goes on, in turn, from the cheapest program so
 * far and from the one nearest the start, so that neither a long descent nor an early detour is
 * missed. A program is judged by what it costs once it is finished with {@code delay}s.
 */
final class Exploration {
  /** How many steps in a row may bring no gain. */
  private static final int LONGEST_DETOUR = 3;

  /** Gains must come to this share of the cost before they renew the search's patience. */
  private static final double PROGRESS = 0.02;

  /** Some steps from the start, and the cost of the program that they lead to. */
  private record Route(List<Step> steps, Program program, double cost) {
    Route then(Step step, double newCost) {
      return new Route(
          Stream.concat(steps.stream(), Stream.of(step)).toList(), step.program(), newCost);
    }
  }

  /**
   * A program to go on from.
   *
   * @param promise its merit once it is finished
   * @param record the best promise on the way to it
   * @param detour how many steps ago that was
   * @param focus the names where the next step may be: on a detour, those that the last one
   *     touched, and their neighbours
   */
  private record Candidate(
      int number, Route route, Merit promise, Merit record, int detour, Predicate<String> focus) {}

  private final Rewriter rewriter;
  private final Part part;
  private final Appraisal appraisal;
  private final Set<String> seen = new HashSet<>();
  private final NavigableSet<Candidate> cheapest =
      new TreeSet<>(
          Comparator.comparingDouble((Candidate each) -> (float) each.promise().cost())
              .thenComparingInt(each -> each.promise().skeletons())
              .thenComparingInt(Candidate::number));
  private final NavigableSet<Candidate> nearest =
      new TreeSet<>(
          Comparator.comparingInt((Candidate each) -> each.route().steps().size())
              .thenComparing(cheapest.comparator()));
  private final Route finishedStart;
  private Route best;
  private Merit bestMerit;
  private int explored;
  private int exploredAtProgress;
  private double costAtProgress;

  Exploration(Rewriter rewriter, Program start, Part part, ToDoubleFunction<Program> cost) {
    this.rewriter = rewriter;
    this.part = part;
    this.appraisal = new Appraisal(start, cost);
    seen.add(appraisal.variant(start).identity().get());
    Layout layout = new Layout(start);
    Route unchanged = new Route(List.of(), start, appraisal.before());
    this.finishedStart = finish(unchanged, layout);
    this.best = finishedStart;
    this.costAtProgress = best.cost();
    this.bestMerit = new Merit(best.cost(), layout.skeletonCount());
    add(new Candidate(0, unchanged, bestMerit, bestMerit, 0, part::covers));
  }

  Stop run(int patience, int budget) {
    for (boolean turn = true; !cheapest.isEmpty(); turn = !turn) {
      if (Thread.currentThread().isInterrupted()) {
        return Stop.CANCELLED;
      }
      if (explored >= budget || explored - exploredAtProgress >= patience) {
        return explored >= budget ? Stop.BUDGET_SPENT : Stop.NO_PROGRESS;
      }
      Candidate next = (turn ? cheapest : nearest).first();
      cheapest.remove(next);
      nearest.remove(next);
      expand(next);
    }
    return Stop.EXHAUSTED;
  }

  int explored() {
    return explored;
  }

  /**
   * Only the finishing steps, which also save memory, unless the best gains this share of the cost.
   */
  List<Step> bestSteps(double leastGain) {
    return (best.cost() > (1 - leastGain) * appraisal.before() ? finishedStart : best).steps();
  }

  private void add(Candidate candidate) {
    cheapest.add(candidate);
    nearest.add(candidate);
  }

  private void expand(Candidate from) {
    Layout layout = new Layout(from.route().program());
    for (Match match :
        rewriter.matches(layout, from.focus(), rule -> rule.isSearched() && !rule.isFinishing())) {
      if (match.applies()) {
        Appraisal.Variant variant = appraisal.variant(match.result());
        if (seen.add(variant.identity().get())) {
          visit(from.route().then(match.step(), variant.cost().getAsDouble()), from, layout);
        }
      }
    }
  }

  private void visit(Route route, Candidate from, Layout before) {
    explored++;
    Layout layout = new Layout(route.program());
    Route finished = finish(route, layout);
    Merit promise = new Merit(finished.cost(), layout.skeletonCount());
    boolean shorterWay = !bestMerit.beats(promise) && finished.steps().size() < best.steps().size();
    // A program is not rewritten merely to tidy it.
    if ((promise.beats(bestMerit) || shorterWay)
        && Merit.isBelow(promise.cost(), appraisal.before())) {
      if (promise.cost() < (1 - PROGRESS) * costAtProgress) {
        costAtProgress = promise.cost();
        exploredAtProgress = explored;
      }
      best = finished;
      bestMerit = promise;
    }
    if (promise.beats(from.record())) {
      add(new Candidate(explored, route, promise, promise, 0, part::covers));
    } else if (from.detour() < LONGEST_DETOUR) {
      Set<String> touched = touched(before, layout);
      add(
          new Candidate(
              explored, route, promise, from.record(), from.detour() + 1, touched::contains));
    }
  }

  private Set<String> touched(Layout before, Layout after) {
    Set<String> names = new HashSet<>();
    for (Place unit : after.units()) {
      if (!before.contains(unit.node())) {
        names.addAll(unit.unitNames());
        Part.readersOf(unit, after).forEach(reader -> names.addAll(reader.unitNames()));
        // A pass that no longer waits for a total may now merge with the pass that makes it.
        Part.producersOf(unit, after, variable -> variable.type() instanceof Type.Scalar)
            .forEach(producer -> names.addAll(producer.unitNames()));
      }
    }
    names.removeIf(name -> !part.covers(name));
    return names;
  }

  /**
   * Takes every finishing step that costs nothing, since each saves a pass. One that is too dear is
   * tried again after any later one, as a filter may pay only once its reader is delayed too.
   */
  private Route finish(Route route, Layout layout) {
    Set<Expr> declined = Collections.newSetFromMap(new IdentityHashMap<>());
    Route finished = route;
    boolean tooDear = false;
    boolean again = false;
    List<Match> open = finishingMatches(layout);
    while (!open.isEmpty()) {
      Match match = open.removeFirst();
      if (declined.add(match.node()) && match.applies()) {
        double cost = appraisal.after(match.result());
        if (Merit.isBelow(finished.cost(), cost)) {
          tooDear = true;
        } else {
          again |= tooDear;
          finished = finished.then(match.step(), cost);
          open = open.isEmpty() ? open : finishingMatches(new Layout(match.result()));
        }
      }
    }
    return again ? finish(finished, new Layout(finished.program())) : finished;
  }

  private List<Match> finishingMatches(Layout layout) {
    return new ArrayList<>(rewriter.matches(layout, part::covers, Rule::isFinishing));
  }
}
