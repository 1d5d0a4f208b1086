package fan.runtime.emit;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Method;
import java.util.stream.IntStream;

/** Prints the class through which generated code calls one of the user's Java methods. */
final class ExternWriter {
  private ExternWriter() {}

  /** Its types are primitives and arrays of them, so the text has no name of the user's. */
  static String write(int number, Method method) {
    Class<?>[] types = method.getParameterTypes();
    return """

    final class Extern%1$d {
      static final java.lang.reflect.Method BOUND = Externs.numbered(Extern%1$d.class, %1$d);
      static final java.lang.invoke.MethodHandle METHOD = Externs.handle(BOUND);
      static %2$s call(%3$s) {
        %2$s result;
        try {
          result = (%2$s) METHOD.invokeExact(%4$s);
        } catch (Throwable thrown) {
          throw Externs.failure(BOUND, thrown);
        }
        %5$sreturn result;
      }
    }
    """
        .formatted(
            number,
            method.getReturnType().getSimpleName(),
            IntStream.range(0, types.length)
                .mapToObj(i -> types[i].getSimpleName() + " a" + i)
                .collect(joining(", ")),
            IntStream.range(0, types.length).mapToObj(i -> "a" + i).collect(joining(", ")),
            method.getReturnType().isArray()
                ? "if (result == null) throw Externs.failure(BOUND, null);\n    "
                : "");
  }
}
