package fan.runtime.support;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The error that a run in the written order ended with. */
public final class Halt extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The number of its site, or -1 if it is the whole program's. */
  public final int site;

  public final long[] details;

  /** What went wrong, unless the site has to say that from the details. */
  public final @Nullable String words;

  /** The innermost first. */
  @SuppressWarnings("serial")
  public final List<Trail.Element> elements;

  public Halt(int site, long[] details, @Nullable String words, List<Trail.Element> elements) {
    super(words, null, false, false);
    this.site = site;
    this.details = details;
    this.words = words;
    this.elements = elements;
  }
}
