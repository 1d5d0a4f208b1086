package fan.runtime.export;

import static java.util.stream.Collectors.joining;

import fan.language.laws.Laws;
import fan.language.print.Printer;
import fan.language.source.FanException;
import fan.language.source.Span;
import fan.language.tree.Binding;
import fan.language.tree.Program;
import fan.plan.Planner;
import fan.plan.lower.Fidelity;
import fan.runtime.Generated;
import fan.runtime.emit.JavaSource;
import java.lang.reflect.Method;
import java.util.List;
import java.util.SortedSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a program as one class that needs only the JDK, from the code that a run compiles. */
@SuppressWarnings("InlineFormatString") // The templates would swamp the methods.
public final class JavaExport {
  private static final String VECTOR_IMPORT = "import jdk.incubator.vector.*;";
  private static final Pattern LAP = Pattern.compile("w\\.laps\\.accept\\((\\d+)\\);");
  private static final Pattern EXTERN =
      Pattern.compile("Externs\\.numbered\\(\\w+\\.class, (\\d+)\\)");
  private static final int LONGEST_QUOTATION = 80;

  private static final String RUNNING =
      """
      private static final List<Launch.Output> OUTPUTS = List.of(%s);
      private static final Launch FAST = new Launch(new Fast.%s(), %s, OUTPUTS);

      /** After an error, or Reals on which the laws do not hold, the written order decides. */
      private static List<Slab> compute(List<Slab> inputs, Worker worker) {
        try {
          return FAST.attempt(inputs, worker)
              .orElseGet(() -> new Launch(new InOrder.%2$s(), %s, OUTPUTS).inOrder(inputs));
        } catch (Halt halt) {
          throw explain(halt);
        }
      }
      """;

  private static final String FRAME =
      """
      /**
       * A FAN program, compiled. Any number of threads may run it at once. It never writes to its
       * inputs, and an output may share an input's array. An interrupt cancels a run.
       */
      public final class %1$s {
        private %1$s() {}

      %2$s
        // The rest is the same for every program that needs it.

      %3$s}
      """;

  private final Program original;
  private final Program chosen;
  private final String members;
  private final SupportCode support;

  /** Without {@code lanes}, the class does not need the vector module. */
  public JavaExport(Program original, Program chosen, Laws laws, boolean lanes) {
    this.original = original;
    this.chosen = chosen;
    Span entry = original.entry().span();
    Fidelity fidelity = Generated.fidelity(chosen, original);
    Generated fast = Generated.of(Planner.plan(chosen, laws), fidelity, lanes, entry);
    Generated inOrder =
        Generated.of(Planner.inWrittenOrder(original), Fidelity.WRITTEN_ORDER, false, entry);
    List<String> outputs =
        fast.outputs().stream()
            .map(each -> "new Launch.Output(%s.class, %s)".formatted(each.scalar(), each.rank()))
            .toList();
    this.members =
        String.join(
            "\n",
            new TypedMethods(original.header()).text(),
            RUNNING.formatted(
                TypedMethods.listed(outputs),
                JavaSource.MAIN_CLASS,
                fast.source().registers(),
                inOrder.source().registers()),
            ErrorTable.text(inOrder),
            routines("Fast", "The program that was chosen, in parallel where its laws allow", fast),
            routines("InOrder", "The program as it was written, on one thread", inOrder));
    this.support = new SupportCode(members);
  }

  /** The emitter's classes as members of one, with each lap turned into a comment. */
  private static String routines(String name, String purpose, Generated code) {
    String classes =
        code.source()
            .text()
            .replaceAll("(?m)^import .*\n", "")
            .replaceAll("(?m)^(public )?final class ", "static final class ");
    classes =
        LAP.matcher(classes.strip())
            .replaceAll(lap ->
                Matcher.quoteReplacement(end(code.timed().get(Integer.parseInt(lap.group(1))))));
    classes =
        EXTERN
            .matcher(classes)
            .replaceAll(call ->
                Matcher.quoteReplacement(
                    byName(code.source().externs().get(Integer.parseInt(call.group(1))))));
    return "/** %s. It starts at %s. */\nprivate static final class %s {\n%s}\n"
        .formatted(purpose, JavaSource.MAIN_CLASS, name, JavaText.indented(classes, 2));
  }

  private static String byName(Method extern) {
    return Stream.concat(
            Stream.of(extern.getDeclaringClass().getName(), extern.getName()).map(JavaText::string),
            Stream.of(extern.getParameterTypes()).map(type -> type.getSimpleName() + ".class"))
        .collect(joining(", ", "Externs.named(", ")"));
  }

  private static String end(Binding equation) {
    String text = Printer.print(equation).replaceAll("\\s+", " ").strip();
    boolean fits = text.codePointCount(0, text.length()) <= LONGEST_QUOTATION;
    String shown =
        fits ? text : text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTATION)) + "...";
    return JavaText.comment("That was for: " + shown).strip();
  }

  /** The program's name, unless the code uses a class of that name. */
  public String usualName() {
    String name = JavaText.className(original.name());
    return support.names().contains(name) ? name + "Program" : name;
  }

  /**
   * The source file.
   *
   * @param packageName null for the unnamed package
   * @param script the steps from the original to the chosen program
   */
  public String text(@Nullable String packageName, String className, String script) {
    requireNames(packageName, className);
    SortedSet<String> imports = support.imports();
    Stream.of("util.Arrays", "util.List", "util.Objects", "util.concurrent.ForkJoinPool")
        .filter(type -> support.names().contains(type.substring(type.lastIndexOf('.') + 1)))
        .forEach(type -> imports.add("import java." + type + ";"));
    if (usesLanes()) {
      imports.removeIf(line -> line.contains("jdk.incubator.vector"));
      imports.add(VECTOR_IMPORT);
    }
    return JavaText.comment(history(script))
        + (packageName == null ? "" : "\npackage " + packageName + ";\n")
        + imports.stream().collect(joining("\n", "\n", "\n\n"))
        + FRAME.formatted(
            className, JavaText.indented(members, 2), JavaText.indented(support.text(), 2));
  }

  private void requireNames(@Nullable String packageName, String className) {
    if (packageName != null && !JavaText.isQualifiedName(packageName)) {
      throw new FanException(
          null, "`" + packageName + "` cannot be a Java package; write one as com.example.sums");
    }
    if (!JavaText.isClassName(className) || support.names().contains(className)) {
      throw new FanException(
          null,
          "the class cannot be called `%s`, %s; `%s` would do"
              .formatted(
                  className,
                  JavaText.isClassName(className)
                      ? "as its code uses that name"
                      : "which is not a Java name",
                  usualName()));
    }
  }

  /** Whether it needs {@code --add-modules jdk.incubator.vector}. */
  public boolean usesLanes() {
    return support.names().contains("Lanes");
  }

  private String history(String script) {
    String text =
        "Exported from %s by FAN Workbench. Change the program and export it again, rather than this.\n%s\n\n%s"
            .formatted(
                ErrorTable.fileName(original.entry().span()),
                usesLanes()
                    ? "Compile and run it on Java 25, with --add-modules jdk.incubator.vector."
                    : "Compile and run it on Java 25 or later.",
                JavaText.indented(original.entry().span().source().text().strip(), 2));
    return script.isEmpty()
        ? text
        : "%s\nThese steps were taken:\n\n%s\nThey give the program that runs:\n\n%s"
            .formatted(
                text, JavaText.indented(script, 2), JavaText.indented(Printer.print(chosen), 2));
  }
}
