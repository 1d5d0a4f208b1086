package fan.cli.option;

import fan.core.Entry;
import fan.language.tree.Type;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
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

  @Mixin ClassPathOption classes = new ClassPathOption();

  public Entry entry() {
    return new Entry(program, scalar, classes.classPath());
  }
}
