package fan.language.laws;

import fan.language.interpret.Value;
import fan.language.tree.Assumption;
import fan.language.tree.Binder;
import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/**
 * The equations between scalars that make up a law. Its sides must fail alike, and agree where they
 * do not fail: then no regrouping can add an error or change a value, however long the chain.
 */
final class Obligations {
  /** That two formulas are equal wherever the premise is true. */
  record Equation(Formula premise, Formula left, Formula right) {}

  /** A condition that the user says is true for all values of its variables. */
  record Axiom(List<Formula> variables, Formula condition) {}

  private final Formulas formulas = new Formulas();
  private final Execution run = new Execution(formulas);
  private final Problem problem;
  private final SymbolicEvaluator evaluator;
  private final List<Symbolic> unknowns = new ArrayList<>();
  private final List<Equation> equations = new ArrayList<>();

  private Obligations(Problem problem, Predicate<Binder> isVouchedFor) {
    this.problem = problem;
    this.evaluator = new SymbolicEvaluator(problem, formulas, run, isVouchedFor);
  }

  static Obligations of(Problem problem) {
    return new Obligations(problem, _ -> false).forAllValues();
  }

  /** With the functions that assumptions name left unknown, but for the {@link #axioms}. */
  static Obligations assuming(Problem problem) {
    List<Assumption.Subject> subjects =
        problem.scope().assumptions().stream().flatMap(each -> each.subjects().stream()).toList();
    return new Obligations(problem, name -> subjects.contains(Assumption.Defined.of(name)))
        .forAllValues();
  }

  /** For one value of each of the problem's unknowns. */
  static Obligations at(Problem problem, List<Value> values) {
    Obligations made = new Obligations(problem, _ -> false);
    for (int i = 0; i < values.size(); i++) {
      made.unknowns.add(made.run.exactly(values.get(i), problem.unknowns().get(i).type()));
    }
    return made.evaluate();
  }

  private Obligations forAllValues() {
    problem.unknowns().forEach(unknown -> unknowns.add(any(unknown.type())));
    return evaluate();
  }

  private Symbolic any(Type type) {
    return run.someValue(type, formulas.freshName(), List.of(), true);
  }

  private Obligations evaluate() {
    for (int i = 0; i < unknowns.size(); i++) {
      evaluator.give(problem.unknowns().get(i), unknowns.get(i));
    }
    Execution.Outcome left = evaluator.outcomeOf(problem.sides().left());
    Execution.Outcome right = evaluator.outcomeOf(problem.sides().right());
    equate(formulas.not(formulas.or(left.failure(), right.failure())), left.value(), right.value());
    equations.add(new Equation(formulas.truth(true), left.failure(), right.failure()));
    return this;
  }

  private void equate(Formula premise, Symbolic left, Symbolic right) {
    if (left instanceof Symbolic.Tuple(List<Symbolic> components)) {
      for (int i = 0; i < components.size(); i++) {
        equate(premise, components.get(i), right.components().get(i));
      }
    } else if (left instanceof Symbolic.Array a && right instanceof Symbolic.Array b) {
      for (int axis = 0; axis < a.sizes().size(); axis++) {
        equations.add(new Equation(premise, a.sizes().get(axis), b.sizes().get(axis)));
      }
      List<Formula> index = run.anyIndex(a);
      equate(formulas.and(premise, run.within(index, a)), a.at(index), b.at(index));
    } else {
      equations.add(new Equation(premise, left.formula(), right.formula()));
    }
  }

  /** The last one says that the sides fail alike. */
  List<Equation> equations() {
    return equations;
  }

  /** The values that stand for the problem's unknowns. */
  List<Symbolic> unknowns() {
    return unknowns;
  }

  Formulas formulas() {
    return formulas;
  }

  Formula violationOf(Equation equation) {
    return formulas.and(
        equation.premise(), formulas.not(formulas.equal(equation.left(), equation.right())));
  }

  /** Each assumption, at each type at which the operators have met its functions. */
  List<Axiom> axioms() {
    List<Axiom> axioms = new ArrayList<>();
    List<Type> carriers =
        evaluator.vouchedFor().values().stream()
            .map(function -> Statement.carrierOf(function.type()))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    for (Assumption assumption : problem.scope().assumptions()) {
      for (Type carrier : carriers) {
        List<Assumption.Subject> subjects = assumption.subjects();
        for (BinaryOperator<Symbolic> f : instances(subjects.getFirst(), carrier)) {
          for (var g : subjects.size() == 1 ? List.of(f) : instances(subjects.getLast(), carrier)) {
            axioms.add(axiom(assumption, carrier, f, g));
          }
        }
      }
    }
    return axioms;
  }

  private Axiom axiom(
      Assumption assumption, Type carrier, BinaryOperator<Symbolic> f, BinaryOperator<Symbolic> g) {
    List<Symbolic> operands =
        Execution.each(Statement.operandsOf(assumption.law()), _ -> any(carrier));
    Statement<Symbolic> sides = Statement.of(assumption.law(), f, g, operands);
    List<Formula> left = sides.left().flatten();
    List<Formula> right = sides.right().flatten();
    return new Axiom(
        new Symbolic.Tuple(operands).flatten(),
        Execution.each(left.size(), i -> formulas.equal(left.get(i), right.get(i))).stream()
            .reduce(formulas.truth(true), formulas::and));
  }

  private List<BinaryOperator<Symbolic>> instances(Assumption.Subject subject, Type carrier) {
    List<BinaryOperator<Symbolic>> found = new ArrayList<>();
    if (subject instanceof Assumption.BuiltIn(ScalarOp op)
        && carrier instanceof Type.Scalar scalar
        && op.arity() == 2
        && op.domain().types().contains(scalar)
        && !op.canFail(scalar)
        && (op.fixedResult() == null || op.fixedResult() == scalar)) {
      found.add((a, b) -> new Symbolic.Scalar(formulas.apply(op, a.formula(), b.formula())));
    }
    evaluator
        .vouchedFor()
        .forEach((function, name) -> {
          if (subject.equals(Assumption.Defined.of(name))
              && carrier.equals(Statement.carrierOf(name.type()))) {
            found.add((a, b) -> function.apply(a).apply(b));
          }
        });
    return found;
  }
}
