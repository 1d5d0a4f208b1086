package fan.language.size;

import fan.language.source.Diagnostic;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Header;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Names unknown sizes, and collects the places where two sizes must be equal and cannot be. */
final class SizeFacts {
  private final List<Diagnostic> errors = new ArrayList<>();
  private boolean tentative;
  private @Nullable Span outermostCall;

  List<Diagnostic> errors() {
    return errors;
  }

  Shape any(Type type, Span span) {
    return Shape.any(type, () -> unknown(span));
  }

  private static Size unknown(Span span) {
    return Size.of(Binder.generated("_", Type.Scalar.INT, span));
  }

  ShapeRules rulesAt(Span span) {
    return new ShapeRules(
        new ShapeRules.Context() {
          @Override
          public Size unknown() {
            return SizeFacts.unknown(span);
          }

          @Override
          public void requireEqual(Size first, Size second) {
            require(
                first,
                second,
                span,
                "these arrays must have one shape, but their sizes are %s and %s; `slice` can cut one down");
          }
        });
  }

  /** Errors inside a function also name the call in the program that led there. */
  <T> T inCall(Span span, Supplier<T> work) {
    Span before = outermostCall;
    outermostCall = before == null ? span : before;
    T result = work.get();
    outermostCall = before;
    return result;
  }

  /** For a value that is computed once whoever asks, so that its errors always count. */
  <T> T once(Supplier<T> work) {
    return withTentative(false, work);
  }

  <T> T unchecked(Supplier<T> work) {
    return withTentative(true, work);
  }

  private <T> T withTentative(boolean value, Supplier<T> work) {
    boolean before = tentative;
    tentative = value;
    T result = work.get();
    tentative = before;
    return result;
  }

  Shape array(List<Shape> elements, Expr.Elements literal) {
    Span span = literal.span();
    Shape element =
        elements.isEmpty()
            ? any(literal.type().element(), span)
            : elements.getFirst().withoutValues();
    List<Size> sizes = element.sizesInside();
    for (Shape other : elements) {
      List<Size> others = other.sizesInside();
      for (int i = 0; i < sizes.size(); i++) {
        require(
            sizes.get(i),
            others.get(i),
            span,
            "the elements of an array must have one shape, but here are the sizes %s and %s; use a tuple");
      }
    }
    return new Shape.Array(List.of(Size.of(elements.size())), element);
  }

  /**
   * A shape that a loop's state has on every trip. Only the step from that shape reports errors,
   * since the first trip alone may take a branch that holds for no other.
   */
  Shape invariant(Shape start, UnaryOperator<Shape> step, Span span) {
    Set<Size> varying = new HashSet<>();
    Shape state = start;
    while (true) {
      Shape before = state;
      state = widen(before, withTentative(true, () -> step.apply(before)), varying, span);
      if (state.equals(before)) {
        return tentative ? state : widen(state, step.apply(state), varying, span);
      }
    }
  }

  private static Shape widen(Shape state, Shape next, Set<Size> varying, Span span) {
    return switch (state) {
      case Shape.Scalar _ -> state.equals(next) ? state : Shape.Scalar.UNKNOWN;
      case Shape.Tuple(List<Shape> parts) ->
          new Shape.Tuple(
              IntStream.range(0, parts.size())
                  .mapToObj(i -> widen(parts.get(i), ShapeRules.project(i, next), varying, span))
                  .toList());
      case Shape.Array(List<Size> sizes, Shape element) -> {
        Shape.Array other = (Shape.Array) next;
        List<Size> kept = new ArrayList<>();
        for (Size size : sizes) {
          boolean holds = varying.contains(size) || size.equals(other.sizes().get(kept.size()));
          kept.add(holds ? size : unknown(span));
          if (!holds) {
            varying.add(kept.getLast());
          }
        }
        yield new Shape.Array(kept, widen(element, other.element(), varying, span));
      }
    };
  }

  /**
   * Finds a header's {@code open} sizes from actual shapes, adds them to those known, and checks.
   */
  void match(
      Header header,
      List<Header.Port> ports,
      List<Binder> open,
      List<Shape> actual,
      Map<Binder, Size> known,
      Function<Header.Port, Span> place) {
    List<Header.Extent> declared = Header.extents(ports);
    List<Size> sizes = actual.stream().flatMap(shape -> shape.sizesInside().stream()).toList();
    for (Binder size : open) {
      Header.Extent source = header.sourcesOf(size).getFirst();
      Binder given = size.fresh();
      Size solved = source.size().solve(size, Size.of(given));
      known.put(given, sizes.get(declared.indexOf(source)));
      known.put(size, solved.substitute(each -> known.getOrDefault(each, Size.of(each))));
    }
    for (int i = 0; i < declared.size(); i++) {
      Header.Port port = ports.get(declared.get(i).port());
      require(
          sizes.get(i),
          declared.get(i).size().substitute(each -> known.getOrDefault(each, Size.of(each))),
          place.apply(port),
          "`"
              + port.name()
              + "` has size %s here, but the header declares the size %s; change one of them");
    }
  }

  private void require(Size first, Size second, Span span, String complaint) {
    if (tentative || !first.differsFrom(second)) {
      return;
    }
    Diagnostic error = Diagnostic.error(span, complaint.formatted(first, second));
    errors.add(outermostCall == null ? error : error.withNote(outermostCall, "in this call"));
  }
}
