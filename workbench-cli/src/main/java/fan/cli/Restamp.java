package fan.cli;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Rewrites the launcher's copy of picocli from Java 5's class format into Java 8's. The start-up
 * cache cannot hold the older one, and loading it afresh takes a quarter of a short command's time.
 */
public final class Restamp {
  private static final ClassFileVersion JAVA_8 = ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0);

  private Restamp() {}

  /** Takes the jar, which must also be on the class path. */
  public static void main(String[] arguments) throws IOException {
    ClassFile format =
        ClassFile.of(
            ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
            ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofClassLoading(ClassLoader.getSystemClassLoader())));
    ClassTransform newer =
        ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
            .andThen((type, part) -> type.with(part instanceof ClassFileVersion ? JAVA_8 : part));
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
        Stream<Path> files = Files.walk(jar.getPath("/picocli"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        Files.write(file, format.transformClass(format.parse(file), newer));
      }
    }
  }
}
