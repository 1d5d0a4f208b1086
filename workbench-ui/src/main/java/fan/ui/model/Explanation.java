package fan.ui.model;

import fan.cost.Estimate;
import fan.cost.formula.Quantity;
import fan.language.size.SizeInference;
import fan.language.source.Diagnostic;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Program;
import fan.language.tree.Trees;
import fan.ui.support.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What there is to say of one place in a text: its errors, its type and its cost. */
public final class Explanation {
  private static final int LONGEST_QUOTE = 40;

  private final Reading reading;
  private final int offset;
  private int narrowest = Integer.MAX_VALUE;
  private Supplier<List<String>> best = List::of;

  private Explanation(Reading reading, int offset) {
    this.reading = reading;
    this.offset = offset;
  }

  /** A line for each fact. It walks the whole program, so it is not for the FX thread. */
  public static List<String> at(Reading reading, int offset) {
    return new Explanation(reading, offset).lines();
  }

  /** Such as {@code 1.31 ms, 62% of the whole: n/p + log p}. */
  public static String ofCost(Reading reading, Estimate estimate, Quantity cost) {
    return "costs %s, %s of the whole: %s"
        .formatted(
            estimate.machine().format(cost.value()),
            Figures.percent(reading.shareOf(cost)),
            cost.formula());
  }

  private List<String> lines() {
    List<String> lines = new ArrayList<>();
    Program program = reading.program();
    if (program != null) {
      Trees.forEach(program.root(), node -> visit(program, node));
      lines.addAll(best.get());
    }
    reading.diagnostics().stream()
        .filter(diagnostic -> covers(diagnostic.span()))
        .map(Diagnostic::message)
        .forEach(lines::add);
    return lines;
  }

  private void visit(Program program, Expr node) {
    switch (node) {
      case Expr.Variable use when !use.binder().isGenerated() ->
          consider(use.span(), () -> ofName(program, use.binder()));
      case Expr.Contract contract ->
          contract.header().outputs().forEach(port -> consider(program, port.binder()));
      case Expr.Let let -> let.bindings().forEach(binding -> consider(program, binding));
      case Expr.Lambda lambda when lambda.body() instanceof Expr.Contract -> {}
      case Expr.Variable _ -> {}
      default -> consider(node.span(), () -> ofTerm(node));
    }
    Trees.boundBy(node).forEach(binder -> consider(program, binder));
  }

  /** Between its terms, an equation stands for its name. A whole program stands for nothing. */
  private void consider(Program program, Binding binding) {
    if (binding.kind() == Binding.Kind.EQUATION
        && binding.pattern() instanceof Pattern.Name(Binder binder)
        && !binder.isGenerated()) {
      consider(binding.span(), () -> ofName(program, binder));
    }
  }

  private void consider(Program program, Binder binder) {
    if (!binder.isGenerated()) {
      consider(binder.span(), () -> ofName(program, binder));
    }
  }

  private void consider(Span span, Supplier<List<String>> facts) {
    if (covers(span) && span.end() - span.start() < narrowest) {
      narrowest = span.end() - span.start();
      best = facts;
    }
  }

  private boolean covers(@Nullable Span span) {
    return span != null
        && reading.placeOf(span) != null
        && span.start() <= offset
        && offset < Math.max(span.end(), span.start() + 1);
  }

  private List<String> ofName(Program program, Binder binder) {
    String type =
        SizeInference.of(program)
            .shapeOf(binder)
            .map(shape -> shape.describe(binder.type()))
            .orElse(binder.type().toString());
    return withCost(
        binder.name() + " : " + type,
        estimate ->
            estimate.equations().stream()
                .filter(equation -> equation.binding().pattern().binders().contains(binder))
                .map(Estimate.Equation::cost)
                .findFirst());
  }

  private List<String> ofTerm(Expr term) {
    String text = term.span().text().replaceAll("\\s+", " ");
    String quote = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "…" : text;
    return withCost(quote + " : " + term.type(), estimate -> estimate.costOf(term));
  }

  private List<String> withCost(String typing, Function<Estimate, Optional<Quantity>> cost) {
    Estimate estimate = reading.estimate();
    return estimate == null
        ? List.of(typing)
        : cost.apply(estimate)
            .map(found -> List.of(typing, ofCost(reading, estimate, found)))
            .orElse(List.of(typing));
  }
}
