package fan.runtime.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import fan.language.data.Fault;
import fan.language.interpret.Scalars;
import fan.runtime.support.Task;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The classes that generated code links to, taken from their own sources, which the build packs
 * into the jars. Only the classes and the methods that some code names are kept. It counts on the
 * formatter's layout to find where a member starts.
 */
final class SupportCode {
  /** Not beside the classes, where a compiler would take them for newer versions. */
  private static final String SOURCES = "/META-INF/sources/";

  private static final Pattern MEMBER_START = Pattern.compile("\n\n(?=  \\S)");
  private static final Pattern METHOD =
      Pattern.compile(
          "^\\s*(?![^(]*\\b(?:class|record|enum|interface)\\b)[^=(;{@]*\\s([a-z]\\w*)\\(");
  private static final Pattern CALL = Pattern.compile("\\b(\\w+)\\(|::(\\w+)");
  private static final Pattern JDK_IMPORT =
      Pattern.compile("(?m)^import (?:static )?(?:java|jdk)\\.[\\w.]*\\.(\\w+);$");
  private static final Pattern DECLARATION =
      Pattern.compile("(?m)^(?:public )?(?=(?:\\w+ )*(?:class|record|enum|interface) )");

  private final Map<String, List<Member>> classes = new TreeMap<>();
  private final Map<String, String> importsByName = new TreeMap<>();
  private final Set<String> named = new HashSet<>();
  private final Set<String> called = new HashSet<>();

  /** A stretch of a class. One that is not a method is always kept. */
  private static final class Member {
    final String text;
    final @Nullable String method;
    boolean kept;

    Member(String text) {
      Matcher declaration = METHOD.matcher(JavaText.bare(text));
      this.text = text;
      this.method = declaration.find() ? declaration.group(1) : null;
    }
  }

  SupportCode(String usedBy) {
    List<String> unread = List.of(usedBy);
    while (!unread.isEmpty()) {
      unread.forEach(this::read);
      unread = new ArrayList<>();
      for (Member member : classes.values().stream().flatMap(List::stream).toList()) {
        if (!member.kept && (member.method == null || called.contains(member.method))) {
          member.kept = true;
          unread.add(member.text);
        }
      }
    }
  }

  private void read(String code) {
    String bare = JavaText.bare(code);
    CALL.matcher(bare)
        .results()
        .forEach(call -> called.add(call.group(1) == null ? call.group(2) : call.group(1)));
    for (String name : JavaText.identifiers(bare)) {
      if (named.add(name) && Character.isUpperCase(name.charAt(0))) {
        sourceOf(name).ifPresent(source -> add(name, source));
      }
    }
  }

  private static Optional<String> sourceOf(String name) {
    Class<?> neighbour =
        Stream.<Class<?>>of(Scalars.class, Fault.class)
            .filter(each -> each.getSimpleName().equals(name))
            .findFirst()
            .orElse(Task.class);
    String file = SOURCES + neighbour.getPackageName().replace('.', '/') + "/" + name + ".java";
    try (InputStream in = neighbour.getResourceAsStream(file)) {
      // A file system that ignores case would give `Run.java` for `RUN`.
      return Optional.ofNullable(in == null ? null : new String(in.readAllBytes(), UTF_8))
          .filter(source -> source.contains(" " + name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void add(String name, String source) {
    JDK_IMPORT.matcher(source).results().forEach(i -> importsByName.put(i.group(1), i.group()));
    String code =
        source.replaceAll("(?m)^(package|import) .*\\R", "").replaceAll("@Nullable ?", "").strip();
    code = DECLARATION.matcher(code).replaceFirst("private static ");
    // The first member gets an empty line before it like the others, and the last loses the brace.
    String open =
        code.substring(0, code.length() - 1)
            .stripTrailing()
            .replaceFirst("\\{\n(?=  \\S)", "{\n\n");
    classes.put(name, MEMBER_START.splitAsStream(open).map(Member::new).toList());
  }

  /** Every name in the code that is kept, and in the code that uses it. */
  Set<String> names() {
    return named;
  }

  SortedSet<String> imports() {
    SortedSet<String> lines = new TreeSet<>();
    importsByName.forEach((name, line) -> {
      if (named.contains(name)) {
        lines.add(line);
      }
    });
    return lines;
  }

  /** As members of another class. */
  String text() {
    return classes.values().stream().map(SupportCode::textOf).collect(joining("\n"));
  }

  private static String textOf(List<Member> members) {
    return members.getFirst().text
        + members.stream()
            .skip(1)
            .filter(member -> member.kept)
            .map(member -> member.text)
            .collect(joining("\n\n", "\n", "\n}\n"));
  }
}
