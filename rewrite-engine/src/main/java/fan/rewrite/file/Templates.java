package fan.rewrite.file;

import fan.language.check.BuiltIns;
import fan.language.parse.Parser;
import fan.language.source.Diagnostics;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import fan.rewrite.rule.Label;
import fan.rewrite.rule.Template;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Compiles one side of a rule to a pattern. Its free names are the pattern's variables. */
public final class Templates {
  private final Map<String, Declaration.Equation> helpers = new HashMap<>();
  private final Set<String> unfolding = new HashSet<>();
  private final Set<String> variables = new LinkedHashSet<>();

  /** From each parameter in scope to its name in the template, where no two are alike. */
  private Map<String, String> parameters = new HashMap<>();

  private int parameterCount;

  Templates(List<Declaration> where) {
    for (Declaration declaration : where) {
      if (declaration instanceof Declaration.Equation e && e.target() instanceof Target.Name name) {
        helpers.put(name.text(), e);
      }
    }
  }

  /** The pattern of a rule that is written in Java. */
  public static Template of(String text) {
    Diagnostics diagnostics = new Diagnostics();
    Term term = Parser.parseTerm(new Source("pattern", text).whole(), diagnostics);
    diagnostics.throwIfErrors();
    return new Templates(List.of()).root(term);
  }

  /** The variables met so far, in order. */
  List<String> variables() {
    return List.copyOf(variables);
  }

  Template root(Term term) {
    if (!(compile(term) instanceof Template.Node root)) {
      throw new FanException(
          term.span(), "a pattern starts with a skeleton or an operation, given all its arguments");
    }
    return root;
  }

  private Template compile(Term term) {
    return switch (term) {
      case Term.Name name -> applied(name, List.of());
      case Term.Whole whole -> node(Label.number(whole.value().longValue()));
      case Term.Decimal decimal -> node(Label.number(decimal.value()));
      case Term.Truth truth -> node(Label.truth(truth.value()));
      case Term.Negate(Term.Whole whole, _) -> node(Label.number(-whole.value().longValue()));
      case Term.Negate(Term.Decimal decimal, _) -> node(Label.number(-decimal.value()));
      case Term.Negate negate -> node(new Label(ScalarOp.NEGATE.spelling(), 1), negate.operand());
      case Term.Tuple tuple ->
          new Template.Node(Label.tuple(tuple.components().size()), compile(tuple.components()));
      case Term.Index index -> node(Label.INDEX, index.array(), index.index());
      case Term.If choice ->
          node(Label.IF, choice.condition(), choice.whenTrue(), choice.whenFalse());
      case Term.Lambda lambda -> function(lambda.parameters(), lambda.body());
      case Term.Section section -> section(section);
      case Term.Infix(Term.Name dot, Term f, Term g, _) when dot.text().equals(".") ->
          awaiting(term, x -> call(f, List.of(call(g, List.of(x)))));
      case Term.Infix infix -> applied(infix.operator(), List.of(infix.left(), infix.right()));
      case Term.Apply(Term.Apply inner, List<Term> more, _) ->
          compile(
              call(
                  inner.function(),
                  Stream.concat(inner.arguments().stream(), more.stream()).toList()));
      case Term.Apply(Term.Name name, List<Term> arguments, _) -> applied(name, arguments);
      case Term.Apply _, Term.Let _, Term.Elements _, Term.Invalid _ ->
          throw new FanException(
              term.span(), "a pattern cannot hold this; write a variable in its place");
    };
  }

  private List<Template> compile(List<Term> terms) {
    return terms.stream().map(this::compile).toList();
  }

  private Template node(Label label, Term... children) {
    return new Template.Node(label, compile(List.of(children)));
  }

  private static Term call(Term function, List<Term> arguments) {
    return new Term.Apply(function, arguments, function.span());
  }

  private Template section(Term.Section section) {
    Term given = section.operand();
    return awaiting(
        section,
        x ->
            call(
                section.operator(),
                section.operandOnLeft() ? List.of(given, x) : List.of(x, given)));
  }

  /** A function of one parameter, which no name in the rule can clash with. */
  private Template awaiting(Term written, UnaryOperator<Term> body) {
    String name = "x " + parameterCount;
    return function(
        List.of(new Target.Name(name, written.span())),
        body.apply(new Term.Name(name, written.span())));
  }

  private Template applied(Term.Name name, List<Term> arguments) {
    String text = name.text();
    String parameter = parameters.get(text);
    Declaration.Equation helper = helpers.get(text);
    if (parameter != null || helper != null) {
      if (!arguments.isEmpty() || (parameter == null && !unfolding.add(text))) {
        throw new FanException(
            name.span(), "a pattern can pass `" + text + "` to a skeleton, but cannot call it");
      }
      return parameter != null ? new Template.Parameter(parameter) : unfold(text);
    }
    Optional<Label> builtIn = builtIn(text);
    return builtIn.isPresent()
        ? builtIn(builtIn.get(), name, arguments)
        : variable(name, arguments);
  }

  private Template unfold(String name) {
    Declaration.Equation helper = Objects.requireNonNull(helpers.get(name));
    Template template =
        helper.parameters().isEmpty()
            ? compile(helper.value())
            : function(helper.parameters(), helper.value());
    unfolding.remove(name);
    return template;
  }

  static boolean isBuiltIn(String name) {
    return builtIn(name).isPresent() || BuiltIns.names().contains(name);
  }

  private static Optional<Label> builtIn(String name) {
    if (name.matches("proj[1-9][0-9]{0,2}|fst|snd")) {
      int number = name.startsWith("proj") ? Integer.parseInt(name.substring(4)) : 1;
      return Optional.of(Label.projection(name.equals("snd") ? 1 : number - 1));
    }
    return Skeleton.spelt(name)
        .map(skeleton -> new Label(name, skeleton.arity()))
        .or(() -> ScalarOp.spelt(name).map(op -> new Label(name, op.arity())));
  }

  private Template builtIn(Label label, Term.Name name, List<Term> arguments) {
    int missing = label.arity() - arguments.size();
    if (missing < 0) {
      throw new FanException(
          name.span(),
          "`%s` is given too many arguments; it takes %d".formatted(name.text(), label.arity()));
    }
    if (missing == 0) {
      return new Template.Node(label, compile(arguments));
    }
    List<Target> awaited = new ArrayList<>();
    List<Term> all = new ArrayList<>(arguments);
    for (int at = 0; at < missing; at++) {
      String parameter = "x " + (parameterCount + at);
      awaited.add(new Target.Name(parameter, name.span()));
      all.add(new Term.Name(parameter, name.span()));
    }
    return function(awaited, call(name, all));
  }

  private Template variable(Term.Name name, List<Term> arguments) {
    variables.add(name.text());
    List<Template> given = compile(arguments);
    List<String> passed =
        given.stream()
            .filter(Template.Parameter.class::isInstance)
            .map(each -> ((Template.Parameter) each).name())
            .distinct()
            .toList();
    if (passed.size() == given.size()) {
      return new Template.Hole(name.text(), passed);
    }
    List<Template> children = new ArrayList<>(given);
    children.addFirst(new Template.Hole(name.text(), List.of()));
    return new Template.Node(Label.application(given.size()), children);
  }

  private Template function(List<Target> targets, Term body) {
    Map<String, String> outer = parameters;
    parameters = new HashMap<>(outer);
    List<Template.Takes> takes = targets.stream().map(this::takes).toList();
    Template function = new Template.Function(takes, compile(body));
    parameters = outer;
    return function;
  }

  private Template.Takes takes(Target target) {
    if (target instanceof Target.Tuple tuple) {
      return new Template.Takes("", tuple.components().stream().map(this::takes).toList());
    }
    parameterCount++;
    String unique = "p" + parameterCount;
    target.names().forEach(name -> parameters.put(name.text(), unique));
    return new Template.Takes(unique, List.of());
  }
}
