package fan.language.source;

import java.util.List;
import java.util.stream.Stream;

/**
 * The comments that travel with a declaration, each with its {@code --}: those on the lines above
 * it, and those inside it or after it on its last line.
 */
public record Comments(List<String> above, List<String> beside) {
  public static final Comments NONE = new Comments(List.of(), List.of());

  public Comments {
    above = List.copyOf(above);
    beside = List.copyOf(beside);
  }

  /** Both sets, for an equation that takes the place of two. */
  public Comments and(Comments later) {
    return new Comments(
        Stream.concat(above.stream(), later.above.stream()).toList(),
        Stream.concat(beside.stream(), later.beside.stream()).toList());
  }
}
