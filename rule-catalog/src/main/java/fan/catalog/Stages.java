package fan.catalog;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Skeleton;
import fan.language.tree.Substitution;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Replacement;
import fan.rewrite.rule.Rule;
import fan.rewrite.rule.Site;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The rules that cut a function into the stages of a pipe, add a stage, and take one out. */
final class Stages {
  private Stages() {}

  static List<Rule> rules() {
    return List.of(new Cut("map"), new Cut("farm"), new Extend(), new Merge());
  }

  /** A pipe while it is built, with a placeholder for each part of the old term. */
  private static final class NewPipe {
    final List<Expr> stages = new ArrayList<>();
    private final Map<Binder, Expr> operands = new LinkedHashMap<>();

    /** False if they are a tuple that is not written out here. */
    boolean add(Expr functions) {
      List<Expr> added =
          functions instanceof Expr.Tuple tuple ? tuple.components() : List.of(functions);
      added.forEach(stage -> stages.add(hold("stage", stage)));
      return added.getFirst().type() instanceof Type.Function;
    }

    private Expr hold(String hint, Expr operand) {
      Binder hole = Binder.generated(hint, operand.type(), operand.span());
      operands.put(hole, operand);
      return new Expr.Variable(hole, operand.span());
    }

    Optional<Proposal> replace(Expr old, Expr array) {
      List<Expr> arguments = List.of(new Expr.Tuple(stages, old.span()), hold("a", array));
      Expr pipe = new Expr.Call(Skeleton.PIPE, arguments, old.type(), old.span());
      return CodedRule.rewrite(() -> List.of(new Replacement(old, pipe, operands)));
    }
  }

  private static final class Cut extends CodedRule {
    Cut(String skeleton) {
      super(
          skeleton + "-pipe",
          "Tasks",
          "The last step of a " + skeleton + " becomes a stage of its own, and the two overlap",
          example(
              skeleton + " (\\x -> g (f x)) a",
              "pipe (f, g) a",
              "the last step has one operand that reads x"),
          List.of(skeleton + " function a"));
    }

    @Override
    public Optional<Proposal> propose(Site site) {
      Expr given = site.operand("function");
      Expr function =
          given instanceof Expr.Variable named ? site.layout().valueOf(named.binder()) : given;
      if (!(function instanceof Expr.Lambda written)
          || written.parameters().size() != 1
          || !isStrict(written.body())) {
        return Optional.empty();
      }
      Expr.Lambda lambda = (Expr.Lambda) Substitution.copy(written);
      List<Binder> element = Trees.boundBy(lambda);
      List<Expr> readers =
          Trees.children(lambda.body()).stream()
              .filter(each -> Terms.reads(each, element::contains))
              .toList();
      if (readers.size() != 1
          || !readers.getFirst().type().isData()
          || Trees.isValue(readers.getFirst())) {
        return Optional.empty();
      }
      Expr first = readers.getFirst();
      Binder between = Binder.generated("x", first.type(), first.span());
      Expr last =
          Trees.mapChildren(
              lambda.body(),
              each -> Trees.same(each, first) ? new Expr.Variable(between, first.span()) : each);
      NewPipe pipe = new NewPipe();
      pipe.stages.add(new Expr.Lambda(lambda.parameters(), first, lambda.span()));
      pipe.stages.add(new Expr.Lambda(List.of(new Pattern.Name(between)), last, lambda.span()));
      return pipe.replace(site.node(), site.operand("a"));
    }

    /** Whether it evaluates all its operands. */
    private static boolean isStrict(Expr step) {
      return switch (step) {
        case Expr.Operation operation -> !operation.op().shortCircuits();
        case Expr.Call call -> call.skeleton().role() != Skeleton.Role.STRATEGY;
        case Expr.Apply _, Expr.Project _, Expr.Index _ -> true;
        default -> false;
      };
    }
  }

  private static final class Extend extends CodedRule {
    Extend() {
      super(
          "pipe-extend",
          "Tasks",
          "A map, a farm or a pipe after a pipe becomes its last stages",
          example("map h (pipe (f, g) a)", "pipe (f, g, h) a"),
          List.of(
              "map later (pipe first a)",
              "farm later (pipe first a)",
              "pipe later (pipe first a)"));
    }

    @Override
    public Optional<Proposal> propose(Site site) {
      NewPipe pipe = new NewPipe();
      return pipe.add(site.operand("first")) && pipe.add(site.operand("later"))
          ? pipe.replace(site.node(), site.operand("a"))
          : Optional.empty();
    }
  }

  private static final class Merge extends CodedRule {
    Merge() {
      super(
          "pipe-merge",
          "Tasks",
          "The first two stages of a longer pipe become one, with no queue between them",
          example("pipe (f, g, h) a", "pipe (g . f, h) a"),
          List.of("pipe stages a"));
    }

    @Override
    public Optional<Proposal> propose(Site site) {
      NewPipe pipe = new NewPipe();
      if (!pipe.add(site.operand("stages")) || pipe.stages.size() < 3) {
        return Optional.empty();
      }
      Expr first = pipe.stages.removeFirst();
      Binder element =
          Binder.generated("x", ((Type.Function) first.type()).parameter(), first.span());
      Expr between =
          new Expr.Apply(first, List.of(new Expr.Variable(element, first.span())), first.span());
      Expr both = new Expr.Apply(pipe.stages.getFirst(), List.of(between), first.span());
      pipe.stages.set(0, new Expr.Lambda(List.of(new Pattern.Name(element)), both, first.span()));
      return pipe.replace(site.node(), site.operand("a"));
    }
  }
}
