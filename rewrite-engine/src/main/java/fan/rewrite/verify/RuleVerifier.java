package fan.rewrite.verify;

import fan.language.interpret.Value;
import fan.language.laws.Laws;
import fan.rewrite.Match;
import fan.rewrite.Rewriter;
import fan.rewrite.rule.Rule;
import fan.rewrite.rule.RuleSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * Tests a rule: writes seeded random programs around its left side, applies it wherever its
 * conditions are proved, and compares the answers before and after on the interpreter.
 */
public final class RuleVerifier {
  private static final int INSTANCES = 48;
  private static final int MOST_ATTEMPTS = 1_000;

  /** The first attempts keep to Ints, which give the plainest counterexamples. */
  private static final int PLAIN_ATTEMPTS = 12;

  /** Of so many counterexamples, the shortest is told. */
  private static final int COUNTEREXAMPLES = 4;

  /** Small first, so that an instance's first counterexample is short. */
  private static final List<Integer> SIZES = List.of(0, 1, 1, 2, 2, 3, 3, 4, 6);

  private final Laws laws;

  public RuleVerifier(Laws laws) {
    this.laws = laws;
  }

  /** The same rule always has the same outcome. */
  public Verification verify(Rule rule) {
    List<Example> examples = rule.examples().stream().map(text -> new Example(text, rule)).toList();
    Tally tally = new Tally(new Rewriter(new RuleSet(List.of(rule)), laws));
    for (int attempt = 0; attempt < MOST_ATTEMPTS && !tally.isEnough(); attempt++) {
      examples
          .get(attempt % examples.size())
          .instance(attempt < PLAIN_ATTEMPTS, tally.random)
          .ifPresent(tally::add);
    }
    return tally.outcome();
  }

  /** What the instances of one rule have shown so far. */
  private static final class Tally {
    private final Rewriter rewriter;
    private final Random random = new Random(0);
    private final List<String> counterexamples = new ArrayList<>();
    private String obstacle = "its left side has no type, or does not match itself";
    private int instances;
    private int runs;

    Tally(Rewriter rewriter) {
      this.rewriter = rewriter;
    }

    void add(Instance instance) {
      List<Match> matches = rewriter.matches(instance.program());
      Optional<Match> match = matches.stream().filter(Match::applies).findFirst();
      if (match.isPresent()) {
        obstacle = "its left side gave no answer on any input";
        int before = runs;
        compare(new Trial(instance, match.get().result()), match.get().conditions().isEmpty());
        instances += runs > before ? 1 : 0;
      } else if (!matches.isEmpty()) {
        obstacle = matches.getFirst().obstacle().orElseThrow();
      }
    }

    /** Laws are those of the real numbers, so only a rule that rests on none is held to NaN. */
    private void compare(Trial trial, boolean restsOnNoLaw) {
      for (int size : SIZES) {
        List<Value> inputs = trial.instance().inputs(size, restsOnNoLaw && size % 2 == 1, random);
        Optional<Value> answer = trial.answer(inputs);
        runs += answer.isPresent() ? 1 : 0;
        if (answer.flatMap(value -> trial.fault(inputs, value)).isPresent()) {
          counterexamples.add(trial.counterexample(inputs));
          return;
        }
      }
    }

    boolean isEnough() {
      return instances >= INSTANCES || counterexamples.size() >= COUNTEREXAMPLES;
    }

    Verification outcome() {
      return counterexamples.stream()
          .min(Comparator.comparingInt(String::length))
          .<Verification>map(Verification.Failed::new)
          .orElse(
              instances > 0
                  ? new Verification.Passed(instances, runs)
                  : new Verification.Untested("no instance of it could be made: " + obstacle));
    }
  }
}
