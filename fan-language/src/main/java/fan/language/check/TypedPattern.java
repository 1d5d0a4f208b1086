package fan.language.check;

import fan.language.source.Span;
import fan.language.syntax.Target;
import fan.language.tree.Pattern;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A pattern with its type and its variables. */
record TypedPattern(OpenType type, List<Local> locals, Supplier<Pattern> builder) {

  static TypedPattern of(Local local) {
    return new TypedPattern(local.type(), List.of(local), () -> new Pattern.Name(local.binder()));
  }

  static TypedPattern of(Target target, UnaryOperator<Span> place) {
    return switch (target) {
      case Target.Name name -> of(new Local(name.text(), Unknown.any(), place.apply(name.span())));
      case Target.Wildcard _ -> {
        OpenType type = Unknown.any();
        yield new TypedPattern(type, List.of(), () -> new Pattern.Wildcard(type.close()));
      }
      case Target.Tuple tuple -> {
        List<TypedPattern> parts = tuple.components().stream().map(c -> of(c, place)).toList();
        yield new TypedPattern(
            new OpenType.Tuple(parts.stream().map(TypedPattern::type).toList()),
            parts.stream().flatMap(part -> part.locals().stream()).toList(),
            () -> new Pattern.Tuple(parts.stream().map(TypedPattern::build).toList()));
      }
    };
  }

  Pattern build() {
    return builder.get();
  }

  Local local(String name) {
    return locals.stream().filter(local -> local.name().equals(name)).findFirst().orElseThrow();
  }
}
