package fan.language.check;

import static java.util.stream.Collectors.joining;

import fan.language.source.FanException;
import fan.language.source.Span;
import fan.language.source.Spelling;
import fan.language.syntax.Declaration;
import fan.language.syntax.Term;
import fan.language.tree.Type;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the Java method that an {@code extern} names, and checks it against the declared type. */
record JavaBinding(Declaration.Extern extern, OpenType type, Solver solver) {
  private static final int MOST_PARAMETERS = 64;

  /** Null if it names none, or after an error. */
  @Nullable Method find(ClassPath classPath) {
    Term.Name named = extern.method();
    if (named == null) {
      return null;
    }
    try {
      return find(named.text(), named.span(), classPath);
    } catch (FanException e) {
      e.diagnostics()
          .forEach(error ->
              solver.error(error.span() == null ? named.span() : error.span(), error.message()));
    } catch (LinkageError | SecurityException e) {
      solver.error(named.span(), "this class cannot be loaded: " + e + "; check the class path");
    }
    return null;
  }

  private Method find(String text, Span place, ClassPath classPath) {
    type.forEachUnknown(_ -> {
      throw unsupported("`Scalar`");
    });
    List<Class<?>> parameters = new ArrayList<>();
    Type rest = type.close();
    for (; rest instanceof Type.Function function; rest = function.result()) {
      addParameters(function.parameter(), parameters);
    }
    Class<?> result = javaType(rest);
    if (parameters.size() > MOST_PARAMETERS) {
      throw new FanException(
          extern.type().span(), "a Java method is given at most " + MOST_PARAMETERS + " values");
    }
    int dot = text.lastIndexOf('.');
    if (dot <= 0 || dot == text.length() - 1) {
      throw new FanException(place, "name a class and its method, as in \"com.acme.Sorts.merge\"");
    }
    String name = text.substring(dot + 1);
    List<Method> namesakes = methodsOf(text.substring(0, dot), name, place, classPath);
    for (Method method : namesakes) {
      if (isPublicStatic(method)
          && method.getReturnType() == result
          && List.of(method.getParameterTypes()).equals(parameters)) {
        method.setAccessible(true);
        return method;
      }
    }
    throw new FanException(
        place,
        "the type of `%s` needs `public static %s`, but the class has %s"
            .formatted(
                extern.name().text(),
                signature(result, name, parameters),
                namesakes.stream().map(JavaBinding::describe).collect(joining(" and "))));
  }

  private static List<Method> methodsOf(
      String owner, String name, Span place, ClassPath classPath) {
    Class<?> found = classPath.find(owner);
    if (found == null) {
      throw new FanException(
          place,
          "there is no class `%s` on the class path; %s"
              .formatted(
                  owner,
                  classPath.entries().isEmpty()
                      ? "give its folder or jar with `--classpath`"
                      : "only those in the folders and jars of `--classpath` can be bound"));
    }
    List<Method> all =
        Arrays.stream(found.getDeclaredMethods())
            .sorted(Comparator.comparing(Method::toString))
            .toList();
    List<Method> namesakes = all.stream().filter(method -> method.getName().equals(name)).toList();
    if (namesakes.isEmpty()) {
      throw new FanException(
          place,
          "`%s` declares no method `%s`%s"
              .formatted(
                  owner, name, Spelling.hint(name, all.stream().map(Method::getName).toList())));
    }
    return namesakes;
  }

  private static boolean isPublicStatic(Method method) {
    return Modifier.isPublic(method.getModifiers()) && Modifier.isStatic(method.getModifiers());
  }

  private void addParameters(Type parameter, List<Class<?>> parameters) {
    if (parameter instanceof Type.Tuple tuple) {
      tuple.components().forEach(component -> addParameters(component, parameters));
    } else {
      parameters.add(javaType(parameter));
    }
  }

  private Class<?> javaType(Type value) {
    return switch (value) {
      case Type.Scalar.INT, Type.Scalar.WORD -> long.class;
      case Type.Scalar.REAL -> double.class;
      case Type.Scalar.BOOL -> boolean.class;
      case Type.Array(int rank, Type.Scalar element) when rank == 1 ->
          javaType(element).arrayType();
      default -> throw unsupported("`" + value + "`");
    };
  }

  private FanException unsupported(String what) {
    return new FanException(
        extern.type().span(),
        "a Java method takes Ints, Reals, Bools, Words and one-dimensional arrays of them, and gives one such value; it cannot have "
            + what);
  }

  private static String describe(Method method) {
    String modifiers = Modifier.toString(method.getModifiers());
    String rest =
        signature(method.getReturnType(), method.getName(), List.of(method.getParameterTypes()));
    return "`" + (modifiers + " " + rest).strip() + "`";
  }

  private static String signature(Class<?> result, String name, List<Class<?>> parameters) {
    return result.getSimpleName()
        + " "
        + name
        + parameters.stream().map(Class::getSimpleName).collect(joining(", ", "(", ")"));
  }
}
