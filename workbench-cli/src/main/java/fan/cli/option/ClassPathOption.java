package fan.cli.option;

import fan.language.check.ClassPath;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Where the user's Java classes are. */
public final class ClassPathOption {
  @Option(
      names = "--classpath",
      paramLabel = "PATH",
      description =
          "Folders and jars, separated as for java, with the only classes that an extern may call.")
  List<String> paths = new ArrayList<>();

  public ClassPath classPath() {
    return ClassPath.parse(String.join(File.pathSeparator, paths));
  }
}
