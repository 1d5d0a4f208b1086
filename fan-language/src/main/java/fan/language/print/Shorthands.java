package fan.language.print;

import fan.language.parse.Fixity;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Notation;
import fan.language.tree.Pattern;
import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import fan.language.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the lambdas that can be written without their parameters: {@code (+)}, {@code (* 2)},
 * {@code reduce max}, {@code f . g}. It offers a form only if checking that gives the lambda back.
 */
final class Shorthands {
  /** Where a function's operands stand. */
  enum Form {
    PREFIX,
    OPERAND_ON_LEFT,
    OPERAND_ON_RIGHT
  }

  /** A function that lacks some operands. A composition is several, from the outermost. */
  record Stage(Spine spine, Form form) {}

  private final Map<Binder, Integer> useCounts = new HashMap<>();

  Shorthands(Expr whole) {
    Trees.forEach(
        whole,
        node -> {
          if (node instanceof Expr.Variable variable) {
            useCounts.merge(variable.binder(), 1, Integer::sum);
          }
        });
  }

  /**
   * The stages that say a function, or none.
   *
   * @param fitted whether the checker will fit it to its arguments, taking a tuple for several
   *     parameters or the other way round
   */
  List<Stage> stagesOf(Expr function, boolean fitted) {
    return switch (function) {
      case Expr.Lambda lambda -> stagesOfLambda(lambda, fitted);
      case Expr.Let(List<Binding> hoisted, Expr.Lambda lambda, var _) ->
          withHoisted(stagesOfLambda(lambda, fitted), hoisted);
      default -> List.of();
    };
  }

  /** Whether it is only there to hand a tuple's components to a function. */
  static boolean spreads(Expr function) {
    Expr inner = function instanceof Expr.Let let ? let.body() : function;
    return inner instanceof Expr.Lambda lambda
        && lambda.parameters().stream().anyMatch(Pattern.Tuple.class::isInstance);
  }

  private List<Stage> stagesOfLambda(Expr.Lambda lambda, boolean fitted) {
    List<Binder> variables = Trees.boundBy(lambda);
    boolean wanted =
        lambda.notation() != Notation.PLAIN || variables.stream().noneMatch(Symbols::isWritten);
    Spine body = wanted ? Spine.of(lambda.body()) : null;
    if (body == null || !variables.stream().allMatch(this::isUsedOnce)) {
      return List.of();
    }
    List<Pattern> parameters = lambda.parameters();
    long names = parameters.stream().filter(Pattern.Name.class::isInstance).count();
    if (names < parameters.size()) {
      return fitted && names + 1 == parameters.size() && isOneFlatTuple(parameters)
          ? listOf(dropping(body, body.operands(), variables, true))
          : List.of();
    }
    if (names == 1) {
      return chain(lambda, variables.getFirst());
    }
    Stage plain = dropping(body, body.operands(), variables, false);
    return listOf(plain != null || !fitted ? plain : gathering(body, variables));
  }

  private static boolean isOneFlatTuple(List<Pattern> parameters) {
    return parameters.stream()
        .anyMatch(parameter ->
            parameter instanceof Pattern.Tuple tuple
                && tuple.components().stream().allMatch(Pattern.Name.class::isInstance));
  }

  private static @Nullable Stage gathering(Spine body, List<Binder> variables) {
    List<Expr> operands = body.operands();
    if (body.head() instanceof Spine.Computed
        && operands.size() == 1
        && operands.getFirst() instanceof Expr.Tuple tuple
        && tuple.components().size() == variables.size()) {
      return dropping(body, tuple.components(), variables, true);
    }
    return null;
  }

  /** The function without its last operands, which must be these variables. */
  private static @Nullable Stage dropping(
      Spine spine, List<Expr> operands, List<Binder> variables, boolean regrouped) {
    int kept = operands.size() - variables.size();
    if (kept < 0) {
      return null;
    }
    for (int each = 0; each < variables.size(); each++) {
      if (!Spine.isVariable(operands.get(kept + each), variables.get(each))) {
        return null;
      }
    }
    // A user's function that is short of arguments stays an application when checked.
    boolean comesBack = spine.head() instanceof Spine.BuiltIn || (regrouped && kept == 0);
    return comesBack ? stage(spine, operands.subList(0, kept), Form.PREFIX) : null;
  }

  private List<Stage> chain(Expr.Lambda lambda, Binder variable) {
    List<Stage> stages = new ArrayList<>();
    Expr rest = lambda.body();
    while (!Spine.isVariable(rest, variable)) {
      Spine spine = Spine.of(rest);
      if (spine == null || (!stages.isEmpty() && lambda.notation() != Notation.COMPOSITION)) {
        return List.of();
      }
      List<Expr> operands = spine.operands();
      boolean first = operands.size() == 2 && leadsOn(operands.getFirst(), variable);
      boolean onLeft = first && !leadsOn(operands.getLast(), variable);
      rest = onLeft ? operands.getFirst() : operands.getLast();
      Stage stage = onLeft ? rightSection(spine) : withoutLast(spine);
      if (stage == null) {
        return List.of();
      }
      stages.add(stage);
    }
    boolean bareFunction =
        stages.size() == 1
            && stages.getFirst().form() == Form.PREFIX
            && stages.getFirst().spine().head() instanceof Spine.Computed;
    return bareFunction ? List.of() : stages;
  }

  private static boolean leadsOn(Expr operand, Binder variable) {
    return Spine.isVariable(operand, variable) || !Trees.isValue(operand);
  }

  private static @Nullable Stage rightSection(Spine spine) {
    return spine.is(ScalarOp.SUBTRACT) || !hasName(spine)
        ? null
        : stage(spine, spine.operands().subList(1, 2), Form.OPERAND_ON_RIGHT);
  }

  private static @Nullable Stage withoutLast(Spine spine) {
    List<Expr> kept = spine.operands().subList(0, spine.operands().size() - 1);
    if (spine.head() instanceof Spine.BuiltIn(String name)) {
      return stage(spine, kept, Fixity.isOperator(name) ? Form.OPERAND_ON_LEFT : Form.PREFIX);
    }
    if (kept.isEmpty()) {
      return stage(spine, kept, Form.PREFIX);
    }
    return kept.size() == 1 && hasName(spine) ? stage(spine, kept, Form.OPERAND_ON_LEFT) : null;
  }

  private static boolean hasName(Spine spine) {
    return !(spine.head() instanceof Spine.Computed(Expr function))
        || function instanceof Expr.Variable;
  }

  /** Work must not leave a lambda, where it may never have been done. */
  private static @Nullable Stage stage(Spine spine, List<Expr> kept, Form form) {
    boolean ready =
        kept.stream().allMatch(Trees::isValue)
            && !(spine.head() instanceof Spine.Computed(Expr function) && !Trees.isValue(function));
    boolean strategy =
        spine.head() instanceof Spine.BuiltIn(String name) && Skeleton.isStrategy(name);
    return ready && !strategy && !spine.is(ScalarOp.NEGATE)
        ? new Stage(spine.with(kept), form)
        : null;
  }

  /** Puts back the operands that the checker moved out in front of the lambda. */
  private List<Stage> withHoisted(List<Stage> stages, List<Binding> hoisted) {
    List<Binding> left = new ArrayList<>(hoisted);
    List<Stage> filled = new ArrayList<>();
    for (Stage stage : stages) {
      Spine.Head head =
          stage.form() == Form.PREFIX && stage.spine().head() instanceof Spine.Computed(Expr f)
              ? new Spine.Computed(takeBack(f, left))
              : stage.spine().head();
      List<Expr> operands = stage.spine().operands().stream().map(e -> takeBack(e, left)).toList();
      filled.add(new Stage(new Spine(head, operands, false), stage.form()));
    }
    return left.isEmpty() ? filled : List.of();
  }

  private Expr takeBack(Expr operand, List<Binding> hoisted) {
    boolean next =
        !hoisted.isEmpty()
            && !hoisted.getFirst().isLazy()
            && hoisted.getFirst().pattern() instanceof Pattern.Name(Binder held)
            && held.isGenerated()
            && isUsedOnce(held)
            && Spine.isVariable(operand, held)
            && !Trees.isValue(hoisted.getFirst().value());
    return next ? hoisted.removeFirst().value() : operand;
  }

  private boolean isUsedOnce(Binder variable) {
    return useCounts.getOrDefault(variable, 0) == 1;
  }

  private static List<Stage> listOf(@Nullable Stage stage) {
    return stage == null ? List.of() : List.of(stage);
  }
}
