package fan.language.check;

import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A function, program, extern or lazy value. All but a value are typed afresh at each use, and the
 * tree gets one binding for each type that is used.
 */
final class Definition implements Environment.Entry {
  /** What can be said of a definition's type before its body is read, and the reading of that. */
  record Outline(List<OpenType> parameters, OpenType result, Supplier<Typed> value) {}

  /** One typing of the definition. */
  static final class Instance {
    private final TypedPattern target;
    private final Outline outline;

    private Typed value;

    Instance(TypedPattern target, Outline outline, Span span) {
      this.target = target;
      this.outline = outline;

      this.value = Typed.opaque(target.type(), span);
    }
  }

  /** Calls in a row mostly agree, so a few suffice to keep chains of helpers from exploding. */
  private static final int REMEMBERED = 8;

  private final Inference inference;
  private final Declaration declaration;
  private final Environment environment;
  private final Binding.Kind kind;
  private final Deque<Instance> settled = new ArrayDeque<>();
  private final Map<Type, Instance> built = new HashMap<>();
  private final List<Binding> bindings = new ArrayList<>();
  private @Nullable Instance active;
  private @Nullable Instance shared;
  private @Nullable Instance spare;

  Definition(
      Inference inference, Declaration declaration, Environment environment, Binding.Kind kind) {
    this.inference = inference;
    this.declaration = declaration;
    this.environment = environment;
    this.kind = kind;
    inference.register(this);
  }

  /** What a declaration binds; an import or an assumption binds nothing. */
  static Target targetOf(Declaration declaration) {
    return switch (declaration) {
      case Declaration.Equation equation -> equation.target();
      case Declaration.Extern extern -> extern.name();
      case Declaration.Program program -> program.name();
      case Declaration.Assume _, Declaration.Import _ -> new Target.Wildcard(declaration.span());
    };
  }

  Declaration declaration() {
    return declaration;
  }

  @Override
  public Span span() {
    return inference.place(targetOf(declaration).span());
  }

  /** One for each type in use. It is complete once everything in the scope has been built. */
  List<Binding> bindings() {
    return bindings;
  }

  /** Takes over an equation that turned out to be a function, for its first use. */
  void adopt(TypedPattern target, Typed value) {
    inference.markTyped(declaration);
    inference.adopted().add(declaration.span());
    spare = new Instance(target, new Outline(List.of(), value.type(), () -> value), span());
    spare.value = value;
  }

  /** A use of one of its names, with the types of the arguments that follow it. */
  Typed use(String name, List<OpenType> arguments, Span at) {
    Instance instance = instanceFor(name, arguments, at);
    return Typed.of(
        instance.target.local(name).type(), at, () -> new Expr.Variable(build(instance, name), at));
  }

  /** Types it for the errors in it alone. */
  void inspect() {
    inference.guarded(() -> inference.solver().apart(() -> instantiate(List.of(), null)));
  }

  /** Types a program as the one that is run, whose open scalars take the user's default. */
  Typed useAsEntry(Type.Scalar scalar) {
    Instance instance = instantiate(List.of(), scalar);
    String name = instance.target.locals().getFirst().name();
    return Typed.of(
        instance.target.type(), span(), () -> new Expr.Variable(build(instance, name), span()));
  }

  private Instance instanceFor(String name, List<OpenType> arguments, Span at) {
    if (active != null) {
      if (inference.isSureToBeEvaluated() && isValue()) {
        inference.solver().error(at, "`" + name + "` is defined in terms of itself");
      }
      return active;
    }
    Instance known = shared != null ? shared : spare;
    spare = null;
    if (known != null) {
      return known;
    }
    for (Instance instance : settled) {
      if (areSame(instance.outline.parameters(), arguments)) {
        return instance;
      }
    }
    return isValue()
        ? inference.solver().apart(() -> instantiate(arguments, null))
        : inference.solver().inside(name, at, () -> instantiate(arguments, null));
  }

  private Instance instantiate(List<OpenType> arguments, Type.@Nullable Scalar entryScalar) {
    inference.markTyped(declaration);
    Outline outline = inference.outline(declaration, environment, entryScalar);
    TypedPattern target = TypedPattern.of(targetOf(declaration), inference::place);
    Instance instance = new Instance(target, outline, span());
    OpenType type = OpenType.function(outline.parameters(), outline.result());
    Unifier.unify(target.type(), type);
    // Known argument types place errors better, and let later calls share the instance.
    boolean told =
        !arguments.isEmpty()
            && Unifier.unify(
                new OpenType.Tuple(outline.parameters()), new OpenType.Tuple(arguments));
    active = instance;
    instance.value = outline.value().get();
    inference
        .solver()
        .expect(type, instance.value.type(), "this definition", instance.value.span());
    inference.solver().propagate();
    active = null;
    if (isValue() && !type.isSurelyFunction() && !fitsManyTypes()) {
      shared = instance;
    } else if (told && followsFromParameters(outline)) {
      settled.addFirst(instance);
      if (settled.size() > REMEMBERED) {
        settled.removeLast();
      }
    }
    return instance;
  }

  private boolean isValue() {
    return declaration instanceof Declaration.Equation equation
        && equation.parameters().isEmpty()
        && !(equation.value() instanceof Term.Lambda);
  }

  /** A named number takes the type that each context needs, and so does text that did not parse. */
  private boolean fitsManyTypes() {
    return declaration instanceof Declaration.Equation equation
        && (equation.value() instanceof Term.Whole || equation.value() instanceof Term.Invalid);
  }

  private static boolean followsFromParameters(Outline outline) {
    Set<Unknown> open = new HashSet<>();
    outline.result().forEachUnknown(open::add);
    outline.parameters().forEach(parameter -> parameter.forEachUnknown(open::remove));
    return open.isEmpty();
  }

  private static boolean areSame(List<OpenType> first, List<OpenType> second) {
    return first.size() == second.size()
        && IntStream.range(0, first.size()).allMatch(i -> first.get(i).isSameAs(second.get(i)));
  }

  private Binder build(Instance instance, String name) {
    Instance earlier = built.putIfAbsent(instance.target.type().close(), instance);
    if (earlier != null) {
      return earlier.target.local(name).binder();
    }
    Span span = inference.place(declaration.span());
    Expr value = instance.value.expr();
    bindings.add(new Binding(kind, instance.target.build(), value, declaration.comments(), span));
    return instance.target.local(name).binder();
  }
}
