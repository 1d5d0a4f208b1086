package fan.runtime.export;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.source.FanException;
import fan.language.tree.Program;
import fan.runtime.Slabs;
import fan.runtime.support.Slab;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;

/** Classes that were compiled and loaded with nothing but the JDK in sight. */
final class ExportedClasses {
  private final ClassLoader loader;

  /** Takes each class's source by its name. */
  ExportedClasses(Path folder, Map<String, String> sources, String... options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("-proc:none", "-cp", folder.toString(), "-d", folder.toString()));
    for (var source : sources.entrySet()) {
      Path file = folder.resolve(source.getKey() + ".java");
      arguments.add(Files.writeString(file, source.getValue()).toString());
    }
    ByteArrayOutputStream complaints = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, complaints, complaints, arguments.toArray(String[]::new));
    assertThat(status).as(complaints::toString).isZero();
    this.loader =
        new URLClassLoader(
            new URL[] {folder.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
  }

  Class<?> named(String name) throws ClassNotFoundException {
    return loader.loadClass(name);
  }

  /** Calls the typed method, and gives its results and errors as the workbench would. */
  List<Data> run(String name, Program program, List<Data> inputs) {
    List<Tensor> leaves = inputs.stream().flatMap(input -> input.leaves().stream()).toList();
    try {
      Method run =
          Arrays.stream(named(name).getMethods())
              .filter(m -> m.getName().equals("run") && m.getParameterCount() == leaves.size())
              .findFirst()
              .orElseThrow();
      Object[] arguments = new Object[leaves.size()];
      for (int each = 0; each < arguments.length; each++) {
        arguments[each] = argument(leaves.get(each), run.getParameterTypes()[each]);
      }
      Iterator<Slab> slabs = slabs(run.invoke(null, arguments)).iterator();
      return program.header().outputs().stream()
          .map(port -> Slabs.data(port.type(), slabs))
          .toList();
    } catch (InvocationTargetException e) {
      assertThat(e.getCause().getClass().getSimpleName())
          .as("%s", e.getCause())
          .isEqualTo("RunException");
      throw new FanException(e.getCause().getMessage(), e);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  private static Object argument(Tensor leaf, Class<?> type) throws ReflectiveOperationException {
    int[] shape = leaf.shape().stream().mapToInt(size -> size).toArray();
    return switch (shape.length) {
      case 0 -> Array.get(leaf.elements(), 0);
      case 1 -> leaf.elements();
      default -> type.getConstructors()[0].newInstance(leaf.elements(), shape);
    };
  }

  private static List<Slab> slabs(Object value) throws ReflectiveOperationException {
    Class<?> type = value.getClass();
    if (type.isArray()) {
      return List.of(new Slab(value, List.of(Array.getLength(value))));
    }
    if (type.getSimpleName().endsWith("Grid")) {
      int[] shape = (int[]) type.getMethod("shape").invoke(value);
      Object elements = type.getMethod("elements").invoke(value);
      return List.of(new Slab(elements, Arrays.stream(shape).boxed().toList()));
    }
    if (type.isRecord()) {
      List<Slab> all = new ArrayList<>();
      for (RecordComponent component : type.getRecordComponents()) {
        all.addAll(slabs(component.getAccessor().invoke(value)));
      }
      return List.copyOf(all);
    }
    Object one =
        switch (value) {
          case Long whole -> new long[] {whole};
          case Double real -> new double[] {real};
          default -> new boolean[] {(Boolean) value};
        };
    return List.of(new Slab(one, List.of()));
  }
}
