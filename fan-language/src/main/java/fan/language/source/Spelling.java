package fan.language.source;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Finds the name that a misspelt one was probably meant to be. */
public final class Spelling {
  private Spelling() {}

  /** {@code "; did you mean `reduce`?"}, or nothing when no known name is close. */
  public static String hint(String written, Collection<String> known) {
    int tolerance = written.length() < 3 ? 0 : (written.length() + 2) / 4 + written.length() / 6;
    return known.stream()
        .filter(name -> !name.equals(written) && distance(written, name) <= tolerance)
        .min(
            Comparator.comparingInt((String name) -> distance(written, name))
                .thenComparing(Comparator.naturalOrder()))
        .map(name -> "; did you mean `" + name + "`?")
        .orElse("");
  }

  /** Edits needed, where a swap of neighbours is one edit and letter case is none. */
  private static int distance(String first, String second) {
    String a = first.toLowerCase(Locale.ROOT);
    String b = second.toLowerCase(Locale.ROOT);
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
