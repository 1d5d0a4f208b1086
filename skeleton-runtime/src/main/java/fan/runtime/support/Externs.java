package fan.runtime.support;

import fan.language.data.Fault;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The Java methods that generated code calls. It knows them by number, so its text names none. */
public final class Externs {
  private Externs() {}

  /** The loader of generated code that calls any. */
  public interface Source {
    Method extern(int number);
  }

  /** A method's exception, or its null result, in the words that the user is told. */
  public static final class Thrown extends ArithmeticException {
    private static final long serialVersionUID = 1L;

    Thrown(String words) {
      super(words);
    }
  }

  public static Method numbered(Class<?> caller, int number) {
    return ((Source) caller.getClassLoader()).extern(number);
  }

  /** For an exported class, which finds it on its own class path. */
  public static Method named(String owner, String name, Class<?>... parameters) {
    try {
      return Class.forName(owner, false, Externs.class.getClassLoader())
          .getMethod(name, parameters);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(owner + "." + name + " is not on the class path", e);
    }
  }

  /** Kept in a constant, it is a direct call to the JIT. */
  public static MethodHandle handle(Method method) {
    try {
      return MethodHandles.lookup().unreflect(method);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** With no cause, it returned null. */
  public static Thrown failure(Method method, @Nullable Throwable cause) {
    Throwable shown =
        cause instanceof LinkageError ? Objects.requireNonNullElse(cause.getCause(), cause) : cause;
    return new Thrown(
        Fault.JAVA_METHOD.describe(
            method.getDeclaringClass().getName() + "." + method.getName(),
            shown == null ? "returned null" : "threw " + shown));
  }
}
