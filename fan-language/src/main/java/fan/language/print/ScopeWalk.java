package fan.language.print;

import fan.language.parse.Fixity;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import fan.language.syntax.TypeTerm;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Copies syntax records by the language's rules of scope, asking what each name becomes. */
abstract class ScopeWalk {

  /** A name comes into the innermost scope. */
  abstract String bind(Target.Name name);

  abstract String use(Term.Name name);

  /** One of a header's names, which stays as it is, comes into the innermost scope. */
  void bindFixed(String name) {}

  void enter() {}

  void leave() {}

  /** Whether the copy has this definition at all. */
  boolean keeps(Declaration declaration) {
    return true;
  }

  /** Sees each finished list of definitions, equations or bindings. */
  void copied(List<? extends Declaration> siblings) {}

  /** Has the last word on each term. */
  Term copied(Term term) {
    return term;
  }

  /** Definitions that all see each other. */
  final List<Declaration> definitions(List<Declaration> declarations) {
    List<Declaration> declared = declareAll(declarations, Set.of());
    List<Declaration> copies = declared.stream().map(this::withContent).toList();
    copied(copies);
    return copies;
  }

  /** The declaration with its own names bound, and all else in it untouched. */
  final Declaration declare(Declaration declaration, Set<String> outputs) {
    return switch (declaration) {
      case Declaration.Equation e ->
          new Declaration.Equation(
              target(e.target(), outputs), e.parameters(), e.value(), e.comments(), e.span());
      case Declaration.Extern e ->
          new Declaration.Extern(
              name(e.name()), e.type(), e.cost(), e.method(), e.comments(), e.span());
      case Declaration.Program e ->
          new Declaration.Program(
              name(e.name()), e.inputs(), e.outputs(), e.body(), e.where(), e.comments(), e.span());
      case Declaration.Assume _, Declaration.Import _ -> declaration;
    };
  }

  /** The declaration with all but its own names copied. */
  final Declaration withContent(Declaration declaration) {
    return switch (declaration) {
      case Declaration.Equation equation -> withValue(equation);
      case Declaration.Program program -> withBody(program);
      case Declaration.Assume e ->
          new Declaration.Assume(
              e.law(), e.functions().stream().map(this::used).toList(), e.comments(), e.span());
      case Declaration.Extern _, Declaration.Import _ -> declaration;
    };
  }

  static Declaration.Program withParts(
      Declaration.Program e, List<Declaration.Equation> body, List<Declaration> where) {
    return new Declaration.Program(
        e.name(), e.inputs(), e.outputs(), body, where, e.comments(), e.span());
  }

  private List<Declaration> declareAll(List<Declaration> declarations, Set<String> outputs) {
    return declarations.stream().filter(this::keeps).map(each -> declare(each, outputs)).toList();
  }

  private Declaration.Program withBody(Declaration.Program program) {
    enter();
    Set<String> inputs = new HashSet<>();
    for (Declaration.Ports ports : program.inputs()) {
      ports.names().forEach(name -> inputs.add(name.text()));
      addSizes(ports.type(), inputs);
    }
    inputs.forEach(this::bindFixed);
    Set<String> outputs = new HashSet<>();
    program.outputs().forEach(ports -> ports.names().forEach(name -> outputs.add(name.text())));
    List<Declaration> where = new ArrayList<>(declareAll(program.where(), outputs));
    where.replaceAll(each -> each instanceof Declaration.Assume ? each : withContent(each));
    List<Declaration.Equation> body = new ArrayList<>();
    for (Declaration.Equation equation : program.body()) {
      if (keeps(equation)) {
        body.add(inTurn(equation, outputs, () -> {}));
      }
    }
    // An assumption may name a function of the body.
    where.replaceAll(each -> each instanceof Declaration.Assume ? withContent(each) : each);
    leave();
    copied(where);
    copied(body);
    return withParts(program, body, where);
  }

  private static void addSizes(TypeTerm type, Set<String> names) {
    if (type instanceof TypeTerm.Tuple tuple) {
      tuple.components().forEach(component -> addSizes(component, names));
    } else if (type instanceof TypeTerm.Array array) {
      array.sizes().forEach(size -> names.addAll(Uses.in(size)));
      addSizes(array.element(), names);
    }
  }

  /** An equation sees itself only if it defines a function. */
  private Declaration.Equation inTurn(
      Declaration.Equation equation, Set<String> outputs, Runnable beforeBinding) {
    if (!equation.parameters().isEmpty() || equation.value() instanceof Term.Lambda) {
      beforeBinding.run();
      return withValue((Declaration.Equation) declare(equation, outputs));
    }
    Declaration.Equation valued = withValue(equation);
    beforeBinding.run();
    return (Declaration.Equation) declare(valued, outputs);
  }

  private Declaration.Equation withValue(Declaration.Equation e) {
    enter();
    List<Target> parameters = targets(e.parameters(), Set.of());
    Term value = term(e.value());
    leave();
    return new Declaration.Equation(e.target(), parameters, value, e.comments(), e.span());
  }

  final Term term(Term term) {
    return copied(
        switch (term) {
          case Term.Name name -> used(name);
          case Term.Whole _, Term.Decimal _, Term.Truth _, Term.Invalid _ -> term;
          case Term.Tuple e -> new Term.Tuple(terms(e.components()), e.span());
          case Term.Elements e -> new Term.Elements(terms(e.elements()), e.span());
          case Term.Index e -> new Term.Index(term(e.array()), term(e.index()), e.span());
          case Term.Apply e -> new Term.Apply(term(e.function()), terms(e.arguments()), e.span());
          case Term.Infix e ->
              new Term.Infix(used(e.operator()), term(e.left()), term(e.right()), e.span());
          case Term.Negate e -> new Term.Negate(term(e.operand()), e.span());
          case Term.Section e ->
              new Term.Section(used(e.operator()), term(e.operand()), e.operandOnLeft(), e.span());
          case Term.If e ->
              new Term.If(term(e.condition()), term(e.whenTrue()), term(e.whenFalse()), e.span());
          case Term.Lambda lambda -> lambda(lambda);
          case Term.Let let -> let(let);
        });
  }

  private Term lambda(Term.Lambda lambda) {
    enter();
    List<Target> parameters = targets(lambda.parameters(), Set.of());
    Term body = term(lambda.body());
    leave();
    return new Term.Lambda(parameters, body, lambda.span());
  }

  private Term let(Term.Let first) {
    List<Declaration.Equation> equations = new ArrayList<>();
    Term rest = first;
    for (; rest instanceof Term.Let let; rest = let.body()) {
      if (keeps(let.equation())) {
        equations.add(inTurn(let.equation(), Set.of(), this::enter));
      }
    }
    Term term = term(rest);
    for (Declaration.Equation equation : equations.reversed()) {
      leave();
      term = new Term.Let(equation, term, first.span());
    }
    copied(equations);
    return term;
  }

  private List<Term> terms(List<Term> terms) {
    List<Term> copies = new ArrayList<>(terms.size());
    for (Term each : terms) {
      copies.add(term(each));
    }
    return copies;
  }

  private Term.Name used(Term.Name name) {
    return Fixity.isOperator(name.text()) ? name : new Term.Name(use(name), name.span());
  }

  private List<Target> targets(List<Target> targets, Set<String> outputs) {
    return targets.stream().map(each -> target(each, outputs)).toList();
  }

  private Target target(Target target, Set<String> outputs) {
    return switch (target) {
      case Target.Name output when outputs.contains(output.text()) -> {
        bindFixed(output.text());
        yield output;
      }
      case Target.Name name -> name(name);
      case Target.Wildcard _ -> target;
      case Target.Tuple e -> new Target.Tuple(targets(e.components(), outputs), e.span());
    };
  }

  private Target.Name name(Target.Name name) {
    return new Target.Name(bind(name), name.span());
  }
}
