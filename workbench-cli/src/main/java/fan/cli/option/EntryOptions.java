package fan.cli.option;

import fan.core.Entry;
import fan.language.check.ClassPath;
import fan.language.tree.Type;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which program of a file to act on. */
public final class EntryOptions {
  @Option(
      names = "--program",
      paramLabel = "NAME",
      description = "The program to act on; by default the file's last.")
  @Nullable String program;

  @Option(
      names = "--scalar",
      paramLabel = "TYPE",
      description = "The type of an open Scalar: Real (the default), Int, Word or Bool.")
  Type.Scalar scalar = Entry.DEFAULT.scalar();

  @Option(
      names = "--classpath",
      paramLabel = "PATH",
      description =
          "Folders and jars, separated as for java, with the only classes that an extern may be bound to.")
  List<String> classPaths = new ArrayList<>();

  public Entry entry() {
    return new Entry(program, scalar, ClassPath.parse(String.join(File.pathSeparator, classPaths)));
  }
}
