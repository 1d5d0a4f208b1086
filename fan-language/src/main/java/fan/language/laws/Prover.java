package fan.language.laws;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Key;
import fan.language.tree.Law;
import fan.language.tree.Scope;
import fan.language.tree.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Decides laws, by the cheapest means that will do: algebra, then a search for a counterexample,
 * then Z3, and last the user's assumptions. A verdict depends on the claim alone.
 */
public final class Prover implements Laws {
  /** Raise it with any change that could alter a verdict, so that stored ones are not read. */
  private static final int EDITION = 3;

  private final VerdictCache cache;

  /** One that remembers its verdicts in memory only. */
  public Prover() {
    this(new VerdictCache(null));
  }

  private Prover(VerdictCache cache) {
    this.cache = cache;
  }

  /** One that also keeps its verdicts in a folder, for later runs. */
  public static Prover cachedIn(Path folder) {
    return new Prover(new VerdictCache(folder));
  }

  @Override
  public Verdict decide(Claim claim, Scope scope) {
    Type type = claim.operators().getFirst().type();
    Type carrier = Statement.carrierOf(type);
    if (carrier == null) {
      return new Verdict.Refuted("its type is " + type + ", and the law needs T -> T -> T");
    }
    Type other = claim.operators().getLast().type();
    if (!other.equals(type)) {
      return new Verdict.Refuted("the operators have different types, " + type + " and " + other);
    }
    Scope around = Problem.surroundings(scope);
    if (claim.law() == Law.ASSOCIATIVE && Joins.isOne(claim.operators().getFirst(), scope)) {
      return new Verdict.Proved("as it joins its operands");
    }
    Key key =
        Key.ofText(EDITION + " " + claim.law() + " " + Key.of(claim.operators(), around).digest());
    Verdict verdict = cache.find(key);
    if (verdict != null) {
      return verdict;
    }
    Problem problem = Problem.of(claim, carrier, around);
    // A counterexample is told with the user's names, which the key leaves out.
    List<String> names = new ArrayList<>(Counterexamples.operatorNames(problem));
    problem.unknowns().stream().map(Binder::name).forEach(names::add);
    Key named = Key.ofText(key.digest() + names);
    verdict = cache.find(named);
    if (verdict == null) {
      try {
        verdict = solve(problem);
      } catch (LinkageError e) {
        // Not stored: the fault is this machine's, and may be mended.
        return problem.isAssumed()
            ? new Verdict.Assumed()
            : new Verdict.Unknown("Z3 cannot be loaded here: " + e);
      }
      cache.keep(verdict instanceof Verdict.Refuted ? named : key, verdict);
    }
    return verdict;
  }

  private static Verdict solve(Problem problem) {
    Counterexamples counterexamples = new Counterexamples(problem);
    try {
      Obligations obligations = Obligations.of(problem);
      List<Obligations.Equation> open = leftByAlgebra(obligations);
      if (open.isEmpty()) {
        return new Verdict.Proved("by algebra");
      }
      Verdict verdict = counterexamples.search().orElseGet(() -> askZ3(obligations, open, problem));
      return verdict instanceof Verdict.Unknown && followsFromAssumptions(problem)
          ? new Verdict.Assumed()
          : verdict;
    } catch (SymbolicEvaluator.TooLarge | StackOverflowError e) {
      return counterexamples
          .search()
          .orElse(
              problem.isAssumed()
                  ? new Verdict.Assumed()
                  : new Verdict.Unknown("the operator is too large to reason about"));
    }
  }

  private static List<Obligations.Equation> leftByAlgebra(Obligations obligations) {
    return obligations.equations().stream()
        .filter(equation -> !Normaliser.provesEqual(equation.left(), equation.right()))
        .filter(equation -> !Orderings.isNeverTrue(obligations.violationOf(equation)))
        .toList();
  }

  private static Verdict askZ3(
      Obligations obligations, List<Obligations.Equation> open, Problem problem) {
    Verdict verdict = new Verdict.Proved("by Z3");
    for (Obligations.Equation equation : open) {
      Z3Query.Answer answer = Z3Query.ask(obligations, equation, List.of());
      if (answer instanceof Z3Query.Undecided) {
        return new Verdict.Unknown("no counterexample was found, and no proof within Z3's limit");
      }
      if (answer instanceof Z3Query.Doubted doubted) {
        Optional<Verdict> refuted = new Counterexamples(problem).confirm(doubted.values());
        if (refuted.isPresent()) {
          return refuted.get();
        }
        if (verdict.holds()) {
          verdict = new Verdict.Unknown(doubtAbout(equation, obligations, problem));
        }
      }
    }
    return verdict;
  }

  private static String doubtAbout(
      Obligations.Equation equation, Obligations obligations, Problem problem) {
    if (problem.terms().stream().anyMatch(Expr.Extern.class::isInstance)) {
      return "it rests on an extern function, which has no body to look into";
    }
    if (!problem.unknowns().stream().allMatch(unknown -> unknown.type().isData())) {
      return "it rests on a function that is a parameter";
    }
    return equation.equals(obligations.equations().getLast())
        ? "one side may fail where the other does not"
        : "no counterexample was found, but the prover cannot see through recursion, loops,"
            + " reductions, division by zero or functions such as `exp`";
  }

  private static boolean followsFromAssumptions(Problem problem) {
    if (problem.isAssumed()) {
      return true;
    }
    Obligations obligations = Obligations.assuming(problem);
    List<Obligations.Axiom> axioms = obligations.axioms();
    return !axioms.isEmpty()
        && leftByAlgebra(obligations).stream()
            .allMatch(open -> Z3Query.ask(obligations, open, axioms) instanceof Z3Query.Holds);
  }
}
