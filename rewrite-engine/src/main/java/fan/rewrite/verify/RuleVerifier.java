package fan.rewrite.verify;

import static fan.language.tree.Type.Scalar.BOOL;
import static fan.language.tree.Type.Scalar.INT;
import static fan.language.tree.Type.Scalar.REAL;
import static fan.language.tree.Type.Scalar.WORD;

import fan.language.check.PatternTypes;
import fan.language.interpret.Value;
import fan.language.laws.Laws;
import fan.language.parse.Parser;
import fan.language.source.Diagnostics;
import fan.language.source.Source;
import fan.language.syntax.Declaration;
import fan.language.syntax.Term;
import fan.language.tree.Type;
import fan.rewrite.Match;
import fan.rewrite.Rewriter;
import fan.rewrite.file.PatternRule;
import fan.rewrite.file.Templates;
import fan.rewrite.rule.Boxes;
import fan.rewrite.rule.Rule;
import fan.rewrite.rule.RuleSet;
import fan.rewrite.rule.Template;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Tests a rule: writes seeded random programs around its left side, applies it wherever its
 * conditions are proved, and compares the answers before and after on the interpreter.
 */
public final class RuleVerifier {
  private static final int INSTANCES = 60;
  private static final int MOST_ATTEMPTS = 1_200;

  /** Small first, so that the first counterexample is short. */
  private static final List<Integer> SIZES = List.of(0, 1, 1, 2, 2, 3, 3, 4, 6);

  private static final Type PAIR = new Type.Tuple(List.of(INT, INT));
  private static final List<Type> TYPES =
      List.of(
          INT,
          INT,
          INT,
          INT,
          INT,
          REAL,
          REAL,
          WORD,
          BOOL,
          PAIR,
          PAIR,
          PAIR,
          new Type.Array(1, INT));

  /** The first attempts keep to Ints, which give the plainest counterexamples. */
  private static final int PLAIN_ATTEMPTS = 20;

  private final Laws laws;

  public RuleVerifier(Laws laws) {
    this.laws = laws;
  }

  /** The same rule always has the same outcome. */
  public Verification verify(Rule rule) {
    Boxes boxes = rule.boxes();
    Diagnostics diagnostics = new Diagnostics();
    Term pattern = Parser.parseTerm(new Source("pattern", boxes.from()).whole(), diagnostics);
    List<Declaration> helpers =
        Parser.parseDefinitions(
            new Source("where", String.join("\n", boxes.where())).whole(), diagnostics);
    diagnostics.throwIfErrors();
    List<String> variables =
        rule instanceof PatternRule written
            ? written.variables()
            : holesIn(Templates.of(boxes.from())).distinct().toList();
    Rewriter rewriter = new Rewriter(new RuleSet(List.of(rule)), laws);
    Random random = new Random(0);
    String obstacle = "its left side has no type";
    int instances = 0;
    int runs = 0;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && instances < INSTANCES; attempt++) {
      List<Type> types = attempt < PLAIN_ATTEMPTS ? List.of(INT) : TYPES;
      Optional<Instance> instance =
          PatternTypes.of(
                  pattern, helpers, variables, () -> types.get(random.nextInt(types.size())))
              .flatMap(typing -> Instance.of(boxes, typing, random));
      if (instance.isEmpty()) {
        continue;
      }
      List<Match> matches = rewriter.matches(instance.get().program());
      Optional<Match> match = matches.stream().filter(Match::applies).findFirst();
      if (match.isEmpty()) {
        obstacle = matches.isEmpty() ? obstacle : matches.getFirst().obstacle().orElseThrow();
        continue;
      }
      obstacle = "its left side gave no answer on any input";
      Trial trial = new Trial(instance.get(), match.get().result());
      int before = runs;
      for (int size : SIZES) {
        // Laws are those of the real numbers, so a rule that rests on one is not held to NaN.
        boolean anyReals = match.get().conditions().isEmpty() && size % 2 == 1;
        List<Value> inputs = instance.get().inputs(size, anyReals, random);
        Optional<Value> answer = trial.answer(inputs);
        if (answer.flatMap(value -> trial.fault(inputs, value)).isPresent()) {
          return new Verification.Failed(trial.counterexample(inputs));
        }
        runs += answer.isPresent() ? 1 : 0;
      }
      instances += runs > before ? 1 : 0;
    }
    return instances > 0
        ? new Verification.Passed(instances, runs)
        : new Verification.Untested("no instance of it could be made: " + obstacle);
  }

  private static Stream<String> holesIn(Template template) {
    return switch (template) {
      case Template.Hole hole -> Stream.of(hole.name());
      case Template.Parameter _ -> Stream.empty();
      case Template.Node node -> node.children().stream().flatMap(RuleVerifier::holesIn);
      case Template.Function function -> holesIn(function.body());
    };
  }
}
