package fan.runtime.export;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** Writes the user's text into Java source so that it stays a comment, a string or one name. */
final class JavaText {
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");
  private static final Pattern COMMENT_OR_STRING =
      Pattern.compile("//.*|/\\*(?s:.*?)\\*/|\"(?:[^\"\\\\\\n]|\\\\.)*+\"");

  private JavaText() {}

  /** The compiler reads a Unicode escape even here, so a space parts a backslash from a u. */
  static String comment(String text) {
    return text.lines()
        .map(line -> line.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}&&[^\\t]]", "?").replace("\\u", "\\ u"))
        .map(line -> ("// " + line).stripTrailing() + "\n")
        .collect(joining());
  }

  static String string(String text) {
    StringBuilder literal = new StringBuilder("\"");
    text.chars().forEach(unit -> literal.append(escaped((char) unit)));
    return literal.append('"').toString();
  }

  private static String escaped(char unit) {
    if (unit == '"' || unit == '\\') {
      return "\\" + unit;
    }
    if (unit == '\n') {
      return "\\n";
    }
    return unit >= ' ' && unit <= '~'
        ? String.valueOf(unit)
        : (unit < ' ' ? "\\%03o" : "\\u%04x").formatted((int) unit);
  }

  /**
   * A variable's name like this one, which is then taken too. It never starts with a capital, so it
   * hides no class.
   */
  static String variable(String wanted, Set<String> taken) {
    String name = wanted.replaceAll("[^\\p{L}\\p{Nd}]", "_");
    int first = name.codePointAt(0);
    name =
        Character.toString(Character.toLowerCase(first))
            + name.substring(Character.charCount(first));
    name = Character.isJavaIdentifierStart(name.codePointAt(0)) ? name : "_" + name;
    while (SourceVersion.isKeyword(name) || !taken.add(name)) {
      name += "_";
    }
    return name;
  }

  /** {@code MssAlg2} for {@code mss-alg2}. */
  static String className(String wanted) {
    String name =
        Pattern.compile("(\\p{L}|\\p{Nd})([\\p{L}\\p{Nd}]*)")
            .matcher(wanted)
            .results()
            .map(word -> upperCase(word.group(1)) + word.group(2))
            .collect(joining());
    return isClassName(name) ? name : "Program" + name;
  }

  private static String upperCase(String letter) {
    return Character.toString(Character.toUpperCase(letter.codePointAt(0)));
  }

  static boolean isClassName(String name) {
    return !name.contains(".")
        && isQualifiedName(name)
        && !Set.of("record", "var", "yield", "sealed", "permits").contains(name);
  }

  static boolean isQualifiedName(String name) {
    return SourceVersion.isName(name)
        && name.codePoints().noneMatch(Character::isIdentifierIgnorable);
  }

  /** The code, without its comments and strings. */
  static String bare(String code) {
    return COMMENT_OR_STRING.matcher(code).replaceAll(" ");
  }

  static Set<String> identifiers(String bareCode) {
    Set<String> names = new HashSet<>();
    IDENTIFIER.matcher(bareCode).results().map(MatchResult::group).forEach(names::add);
    return names;
  }

  /** Moves every line that is not empty so many spaces to the right. */
  static String indented(String code, int spaces) {
    return code.lines()
        .map(line -> line.isEmpty() ? "\n" : " ".repeat(spaces) + line + "\n")
        .collect(joining());
  }
}
