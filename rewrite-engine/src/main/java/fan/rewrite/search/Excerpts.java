package fan.rewrite.search;

import fan.language.size.Shape;
import fan.language.size.Size;
import fan.language.size.SizeInference;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Header;
import fan.language.tree.Pattern;
import fan.language.tree.Program;
import fan.language.tree.Skeleton;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * Cuts what a rewrite changed out of a long program, as two short programs. They hold the changed
 * equations and all whose cost depends on them; the stored values that those read become inputs.
 */
final class Excerpts {
  /**
   * The same part of the program before and after.
   *
   * @param positions of the part's bindings in the body before
   */
  record Change(List<Integer> positions, Supplier<Program> before, Program after) {}

  private final Program program;
  private final Layout layout;
  private final SizeInference sizes;
  private final List<Binding> bindings;
  private final IdentityHashMap<Binding, Integer> positions = new IdentityHashMap<>();
  private final Map<Binder, Integer> producers = new HashMap<>();
  private final Set<Binder> given = new HashSet<>();

  Excerpts(Program program) {
    this.program = program;
    this.layout = new Layout(program);
    this.sizes = SizeInference.of(program);
    this.bindings = program.body().bindings();
    for (Binding binding : bindings) {
      binding.pattern().binders().forEach(name -> producers.put(name, positions.size()));
      positions.put(binding, positions.size());
    }
    given.addAll(program.header().inputSizes());
    program.header().inputs().forEach(input -> given.add(input.binder()));
  }

  /** Nothing, if something outside the entry program has changed, or if that calls itself. */
  Optional<Change> changeTo(Program rewritten) {
    if (!hasSameFile(rewritten)
        || layout.readersOf(program.entry().pattern().binders().getFirst()).size() > 1) {
      return Optional.empty();
    }
    List<Binding> after = rewritten.body().bindings();
    SortedSet<Integer> part = new TreeSet<>();
    List<Binding> added = new ArrayList<>();
    int next = 0;
    for (Binding binding : after) {
      boolean inStep =
          next < bindings.size() && Trees.same(binding.value(), bindings.get(next).value());
      int position = inStep ? next : positions.getOrDefault(binding, -1);
      if (position < 0) {
        added.add(binding);
      }
      while (next < position) {
        part.add(next++);
      }
      next = Math.max(next, position + 1);
    }
    while (next < bindings.size()) {
      part.add(next++);
    }
    if (part.isEmpty()) {
      return Optional.empty();
    }
    addReaders(part, added);
    addProducers(part, added);
    Set<Binding> kept = Collections.newSetFromMap(new IdentityHashMap<>());
    part.forEach(position -> kept.add(bindings.get(position)));
    kept.addAll(added);
    return Optional.of(
        new Change(
            List.copyOf(part),
            () -> excerpt(part.stream().map(bindings::get).toList(), part),
            excerpt(after.stream().filter(kept::contains).toList(), part)));
  }

  private boolean hasSameFile(Program rewritten) {
    List<Binding> before = program.root().bindings();
    List<Binding> after = rewritten.root().bindings();
    int changed = Math.abs(before.size() - after.size());
    for (int at = 0; at < Math.min(before.size(), after.size()); at++) {
      changed += Trees.same(before.get(at).value(), after.get(at).value()) ? 0 : 1;
    }
    return changed <= 1;
  }

  /** The readers of a function, a view or a delayed array do its work. */
  private void addReaders(Set<Integer> part, List<Binding> added) {
    Deque<Binding> pending = new ArrayDeque<>(added);
    part.forEach(position -> pending.add(bindings.get(position)));
    while (!pending.isEmpty()) {
      Binding binding = pending.remove();
      for (Binder name : isStored(binding) ? List.<Binder>of() : binding.pattern().binders()) {
        for (Place reader : layout.readersOf(name)) {
          int position = reader.unit().index();
          if (position < bindings.size() && part.add(position)) {
            pending.add(bindings.get(position));
          }
        }
      }
    }
  }

  private void addProducers(Set<Integer> part, List<Binding> added) {
    Deque<Binding> pending = new ArrayDeque<>(added);
    part.forEach(position -> pending.add(bindings.get(position)));
    while (!pending.isEmpty()) {
      for (Binder variable : Trees.freeVariables(pending.remove().value())) {
        Integer position = producers.get(variable);
        if (position != null
            && !canBeInput(variable, bindings.get(position))
            && part.add(position)) {
          pending.add(bindings.get(position));
        }
      }
    }
  }

  private boolean canBeInput(Binder variable, Binding producer) {
    Shape shape = sizes.shapeOf(variable).orElse(null);
    return isStored(producer)
        && shape != null
        && !(shape instanceof Shape.Scalar(Size value)
            && value != null
            && given.containsAll(value.variables()))
        && shape.sizesInside().stream().allMatch(size -> given.containsAll(size.variables()));
  }

  private static boolean isStored(Binding binding) {
    return !binding.isLazy() && binding.value().type().isData() && !isView(binding.value());
  }

  private static boolean isView(Expr value) {
    return value.type() instanceof Type.Array
        && switch (value) {
          case Expr.Variable _ -> true;
          case Expr.Project project -> isView(project.operand());
          case Expr.Call call -> call.skeleton().role() == Skeleton.Role.ARRANGING;
          default -> false;
        };
  }

  private Program excerpt(List<Binding> part, Set<Integer> inside) {
    Set<Binder> read = new LinkedHashSet<>();
    List<Binder> outputs = new ArrayList<>();
    part.forEach(binding -> read.addAll(Trees.freeVariables(binding.value())));
    for (Binding binding : part) {
      for (Binder name : binding.pattern().binders()) {
        read.remove(name);
        if (isWantedOutside(name, binding, inside)) {
          outputs.add(name);
        }
      }
    }
    read.retainAll(producers.keySet());
    Header header = header(read, outputs);
    Span span = program.body().span();
    List<Expr> results = outputs.stream().<Expr>map(name -> new Expr.Variable(name, span)).toList();
    Expr result = results.size() == 1 ? results.getFirst() : new Expr.Tuple(results, span);
    Expr contract = new Expr.Contract(header, new Expr.Let(part, result, span), span);
    List<Pattern> parameters =
        header.inputs().stream().<Pattern>map(input -> new Pattern.Name(input.binder())).toList();
    return withEntry(parameters.isEmpty() ? contract : new Expr.Lambda(parameters, contract, span));
  }

  private boolean isWantedOutside(Binder name, Binding binding, Set<Integer> inside) {
    return layout.readersOf(name).stream()
        .map(reader -> reader.unit().index())
        .anyMatch(at -> at == bindings.size() || (isStored(binding) && !inside.contains(at)));
  }

  private Header header(Set<Binder> read, List<Binder> outputs) {
    Header whole = program.header();
    List<Header.Port> inputs = new ArrayList<>(whole.inputs());
    read.forEach(name -> inputs.add(new Header.Port(name, sizes.shapeOf(name).orElseThrow())));
    List<Binder> outputSizes = new ArrayList<>();
    Supplier<Size> whateverComesOut =
        () -> {
          outputSizes.add(Binder.generated("size", Type.Scalar.INT, program.body().span()));
          return Size.of(outputSizes.getLast());
        };
    List<Header.Port> results =
        outputs.stream()
            .map(name -> new Header.Port(name.fresh(), Shape.any(name.type(), whateverComesOut)))
            .toList();
    return new Header(
        whole.name(), inputs, results, whole.inputSizes(), outputSizes, whole.written());
  }

  private Program withEntry(Expr value) {
    Binding old = program.entry();
    Binder name = Binder.named(program.name(), value.type(), old.span());
    Binding entry =
        new Binding(old.kind(), new Pattern.Name(name), value, old.comments(), old.span());
    List<Binding> file = new ArrayList<>(program.root().bindings());
    file.replaceAll(binding -> Trees.same(binding.value(), old.value()) ? entry : binding);
    return program.withRoot(new Expr.Let(file, new Expr.Variable(name, old.span()), old.span()));
  }
}
