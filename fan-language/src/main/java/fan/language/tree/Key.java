package fan.language.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/**
 * Equality up to renaming, as a digest that is the same from run to run. Notation, comments, spans,
 * the order and place of definitions, and how a chain of lets is nested do not count.
 */
public record Key(String digest) {

  /**
   * The key of some terms together with the functions and lazy definitions that they reach, and the
   * assumptions about those. Other free variables count by their type and order of first use, so
   * the key suits what holds for all their values, such as a law.
   */
  public static Key of(List<? extends Expr> terms, Scope scope) {
    return ofText(new CanonicalText(scope).of(terms));
  }

  public static Key ofText(String text) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return new Key(HexFormat.of().formatHex(hash, 0, 16));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
