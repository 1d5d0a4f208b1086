package fan.language.source;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The text of a program, rule file or script, under the name that errors call it by. */
public final class Source {
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final Pattern LONE_RETURN = Pattern.compile("\r(?!\n)");
  private static final long MOST_BYTES = 256_000_000;

  private final String name;
  private final String text;
  private final int[] lineStarts;

  /** The name is also the path that the file's imports are relative to. */
  public Source(String name, String text) {
    this.name = name;
    this.text = text;
    this.lineStarts =
        IntStream.rangeClosed(0, text.length())
            .filter(at -> at == 0 || text.charAt(at - 1) == '\n')
            .toArray();
  }

  /** Reads a UTF-8 file, or says in the user's terms why it cannot. */
  public static Source read(Path path) {
    try {
      if (Files.size(path) > MOST_BYTES) {
        throw new FanException(null, path + ": this is over 256 MB, too large to be read as text");
      }
      String text = LONE_RETURN.matcher(Files.readString(path)).replaceAll("\n");
      return new Source(
          path.toString(), text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
    } catch (NoSuchFileException e) {
      throw new FanException(path + ": there is no such file", e);
    } catch (CharacterCodingException e) {
      throw new FanException(path + ": this is not UTF-8 text; save it as UTF-8", e);
    } catch (IOException e) {
      throw new FanException(path + ": cannot be read (" + e.getMessage() + ")", e);
    }
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  public Span whole() {
    return new Span(this, 0, text.length());
  }

  /** The line of a character offset, from 1. */
  public int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The column of a character offset, from 1, in code points. */
  public int columnOf(int offset) {
    return text.codePointCount(lineStarts[lineOf(offset) - 1], offset) + 1;
  }

  /** The text of a line, counted from 1, without its end. */
  public String line(int number) {
    int end = number < lineStarts.length ? lineStarts[number] : text.length();
    return text.substring(lineStarts[number - 1], end).stripTrailing();
  }

  @Override
  public String toString() {
    return name;
  }
}
