package fan.cli.command;

import fan.cli.option.DerivationOptions;
import fan.cli.report.Fields;
import fan.core.JavaClass;
import fan.core.Workbench;
import fan.core.data.AtomicFile;
import fan.language.tree.Program;
import fan.rewrite.Step;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fan export}. */
@Command(
    name = "export",
    description = "Prints the program as one Java class that needs only the JDK.",
    footer = {
      "%nExamples:",
      "  fan export mss.fan --to java --optimize --out Mss.java",
      "  fan export stats.fan --to java --package com.example --out src/main/java/com/example"
    })
public final class ExportCommand extends ProgramCommand {
  /** What a program can be exported to. */
  enum Language {
    JAVA
  }

  @Parameters(paramLabel = "FILE", description = "A .fan file.")
  Path file;

  @Option(names = "--to", paramLabel = "LANGUAGE", description = "java, which is the default.")
  Language language = Language.JAVA;

  @Option(
      names = "--out",
      paramLabel = "FILE_OR_FOLDER",
      description = "Saves it as this .java file, which names the class, or in this folder.")
  @Nullable Path destination;

  @Option(names = "--package", paramLabel = "NAME", description = "The class's package.")
  @Nullable String packageName;

  @Option(
      names = "--class",
      paramLabel = "NAME",
      description = "By default the program's name, as MssAlg2 for mss-alg2.")
  @Nullable String className;

  @Option(
      names = "--scalar-only",
      description = "Does without vector lanes, and so without the module jdk.incubator.vector.")
  boolean scalarOnly;

  @Mixin DerivationOptions derivation;

  @Override
  int execute() {
    JavaClass.Options options = new JavaClass.Options(packageName, className, scalarOnly);
    Path path = destination;
    if (path != null && !Files.isDirectory(path)) {
      options = options.namedFor(path);
      if (className != null && !className.equals(options.className())) {
        throw wrongCall("the class " + className + " must be in a file " + className + ".java");
      }
    }
    Job job = load(file);
    Program original = job.program();
    List<Step> steps = derivation.steps(job.workbench(), original, job::target);
    JavaClass exported =
        job.workbench()
            .export(original, Workbench.after(original, steps), Workbench.scriptOf(steps), options);
    Fields fields = new Fields().with("class", exported.name()).with("lanes", exported.usesLanes());
    if (path != null) {
      path = Files.isDirectory(path) ? path.resolve(exported.name() + ".java") : path;
      AtomicFile.write(path, exported.text());
    }
    if (json) {
      fields.with(
          path == null ? "source" : "file", path == null ? exported.text() : path.toString());
      fields.withSteps(steps).print(out());
    } else if (path == null) {
      out().print(exported.text());
    } else {
      String flag = "; give javac and java --add-modules jdk.incubator.vector";
      err().println("Saved as " + path + (exported.usesLanes() ? flag : ""));
    }
    return OK;
  }
}
