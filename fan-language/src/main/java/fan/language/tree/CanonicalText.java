package fan.language.tree;

import fan.language.size.Shape;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Spells out terms for {@link Key}, with variables numbered in the order that they are met. */
final class CanonicalText {
  private final Scope outer;
  private final StringBuilder text = new StringBuilder();
  private final Map<Binder, Integer> numbers = new HashMap<>();
  private final Map<Binder, Binding> lazyBindings = new HashMap<>();
  private final Deque<Binding> reached = new ArrayDeque<>();
  private final Map<Assumption.Subject, Integer> definitions = new HashMap<>();

  CanonicalText(Scope outer) {
    this.outer = outer;
  }

  String of(List<? extends Expr> terms) {
    terms.forEach(this::write);
    while (!reached.isEmpty()) {
      write(reached.remove().value());
    }
    writeAssumptions();
    return text.toString();
  }

  private void write(Expr term) {
    if (term instanceof Expr.Let let) {
      writeLet(let);
      return;
    }
    if (term instanceof Expr.Apply(Expr.Apply partial, List<Expr> rest, _, _)) {
      List<Expr> all = Stream.concat(partial.arguments().stream(), rest.stream()).toList();
      write(new Expr.Apply(partial.function(), all, term.span()));
      return;
    }
    switch (term) {
      case Expr.Literal e -> text.append(e.type()).append(e.bits());
      case Expr.Variable e -> writeUse(e.binder());
      case Expr.Tuple _ -> text.append(',');
      case Expr.Elements e -> text.append(e.type());
      case Expr.Project e -> text.append('.').append(e.component());
      case Expr.Index _ -> text.append('!');
      case Expr.Operation e -> text.append(e.op().name());
      case Expr.Call e -> text.append(e.skeleton().spelling());
      case Expr.If _ -> text.append('?');
      case Expr.Apply _ -> text.append('@');
      case Expr.Lambda e -> e.parameters().forEach(parameter -> bind(parameter, '\\'));
      case Expr.Contract e -> writeHeader(e.header());
      case Expr.Extern e ->
          text.append(List.of(e.name(), e.type(), e.cost(), e.sizes().demands()))
              .append(e.method());
      case Expr.Let _ -> throw new AssertionError();
    }
    text.append('(');
    Trees.children(term).forEach(this::write);
    text.append(')');
  }

  private void writeLet(Expr.Let let) {
    for (Binding binding : let.bindings()) {
      if (isDeferred(binding)) {
        binding.pattern().binders().forEach(binder -> lazyBindings.put(binder, binding));
      }
    }
    for (Binding binding : let.bindings()) {
      if (!isDeferred(binding)) {
        text.append('=');
        write(binding.value());
        bind(binding.pattern(), ':');
      }
    }
    write(let.body());
  }

  /** An equation that names a function is read back as a local function, so the two count alike. */
  private static boolean isDeferred(Binding binding) {
    return binding.isLazy() || binding.pattern().type() instanceof Type.Function;
  }

  private void writeUse(Binder variable) {
    if (!numbers.containsKey(variable)) {
      Binding binding = lazyBindings.getOrDefault(variable, outer.bindingOf(variable));
      if (binding != null && (binding.isLazy() || !variable.type().isData())) {
        bind(binding.pattern(), '&');
        reached.add(binding);
      } else {
        bind(new Pattern.Name(variable), '$');
      }
    }
    text.append('#').append(numbers.get(variable));
  }

  private void bind(Pattern pattern, char mark) {
    text.append(mark);
    switch (pattern) {
      case Pattern.Name(Binder binder) -> {
        numbers.putIfAbsent(binder, numbers.size());
        text.append(binder.type());
        if (!outer.assumptions().isEmpty() && !binder.type().isData()) {
          definitions.putIfAbsent(Assumption.Defined.of(binder), definitions.size());
          writeIfAssumed(Assumption.Defined.of(binder));
        }
      }
      case Pattern.Wildcard wildcard -> text.append('_').append(wildcard.type());
      case Pattern.Tuple tuple -> tuple.components().forEach(component -> bind(component, ','));
    }
    text.append(';');
  }

  private void writeIfAssumed(Assumption.Subject function) {
    if (outer.assumptions().stream().anyMatch(each -> each.subjects().contains(function))) {
      text.append('~').append(definitions.get(function));
    }
  }

  private void writeHeader(Header header) {
    header.inputs().forEach(input -> writeUse(input.binder()));
    header.inputSizes().forEach(size -> bind(new Pattern.Name(size), '<'));
    header.outputSizes().forEach(size -> bind(new Pattern.Name(size), '>'));
    header.inputs().forEach(port -> writeShape(port.shape()));
    header.outputs().forEach(port -> writeShape(port.shape()));
  }

  private void writeShape(Shape shape) {
    text.append('{');
    shape.sizesInside().forEach(size -> text.append(size.format(v -> "#" + numbers.get(v)) + ";"));
    text.append('}');
  }

  private void writeAssumptions() {
    Set<String> stated = new TreeSet<>();
    Set<Assumption.Subject> met = new HashSet<>(definitions.keySet());
    for (Assumption assumption : outer.assumptions()) {
      List<Assumption.Subject> subjects = assumption.subjects();
      if (subjects.stream().allMatch(s -> s instanceof Assumption.BuiltIn || met.contains(s))) {
        stated.add(
            assumption.law().name()
                + subjects.stream().map(s -> met.contains(s) ? definitions.get(s) : s).toList());
      }
    }
    text.append(stated);
  }
}
