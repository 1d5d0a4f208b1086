package fan.plan;

import fan.language.laws.Claim;
import fan.language.laws.Laws;
import fan.language.laws.Verdict;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Law;
import fan.language.tree.Program;
import fan.language.tree.Scope;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Asks for an operator's laws. One that came in as an argument, as in {@code total op xs = reduce
 * op xs}, is shown to the prover as the function that it is at this use.
 */
final class OperatorLaws {
  private final Program program;
  private final Laws laws;

  OperatorLaws(Program program, Laws laws) {
    this.program = program;
    this.laws = laws;
  }

  Function<Law, Verdict> of(Expr operator, Frame frame) {
    Map<Law, Verdict> decided = new ConcurrentHashMap<>(2);
    return asked ->
        decided.computeIfAbsent(
            asked, law -> laws.decide(new Claim(law, operator), scopeAt(operator, frame)));
  }

  private Scope scopeAt(Expr operator, Frame frame) {
    Arguments arguments = new Arguments();
    arguments.visit(operator, frame);
    return arguments.bindings.isEmpty() || arguments.ambiguous
        ? program.scope()
        : new Scope.Table(arguments.bindings, program.assumptions(), program.scope());
  }

  /** Finds the functions that an operator's free parameters stand for. */
  private final class Arguments {
    private final Map<Binder, Binding> bindings = new HashMap<>();
    private final Map<Binder, Frame> owners = new HashMap<>();

    /** One variable stands for two values, as in two results of one function. */
    private boolean ambiguous;

    void visit(Expr term, Frame frame) {
      for (Binder variable : Trees.freeVariables(term)) {
        Frame owner = frame.ownerOf(variable);
        if (owner == null) {
          continue;
        }
        Frame earlier = owners.putIfAbsent(variable, owner);
        if (earlier == null) {
          follow(variable, owner);
        } else {
          ambiguous |= !earlier.equals(owner);
        }
      }
    }

    private void follow(Binder variable, Frame owner) {
      Binding binding = program.scope().bindingOf(variable);
      if (binding != null) {
        if (binding.isLazy() || !variable.type().isData()) {
          visit(binding.value(), owner);
        }
        return;
      }
      Expr function = termFor(owner.ownValue(variable));
      if (function != null) {
        bindings.put(variable, Binding.equation(variable, function));
      }
    }

    private @Nullable Expr termFor(@Nullable Known known) {
      return switch (known) {
        case Known.Closure closure -> {
          Expr term =
              closure.name == null
                  ? closure.lambda
                  : new Expr.Variable(closure.name, closure.lambda.span());
          visit(term, closure.around);
          yield term;
        }
        case Known.Foreign foreign -> new Expr.Variable(foreign.name, foreign.extern.span());
        case Known.Partial partial -> termFor(partial);
        case null, default -> null;
      };
    }

    /** What it has been given is left open, so a law has to hold whatever that is. */
    private @Nullable Expr termFor(Known.Partial partial) {
      Expr function = termFor(partial.function);
      if (function == null) {
        return null;
      }
      List<Type> types = Functions.parameterTypes(function.type(), partial.given.size());
      List<Expr> given = new ArrayList<>();
      for (int i = 0; i < types.size(); i++) {
        Expr term = termFor(partial.given.get(i));
        Binder open = Binder.generated("given", types.get(i), function.span());
        given.add(term == null ? new Expr.Variable(open, function.span()) : term);
      }
      return new Expr.Apply(function, given, function.span());
    }
  }
}
