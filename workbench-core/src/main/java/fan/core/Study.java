package fan.core;

import fan.language.source.Source;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An example program.
 *
 * @param name its file's name, without {@code .fan}
 * @param line what it shows, in a sentence
 * @param script its derivation, if it has one
 * @param sizes sizes and counts at which it is worth costing and timing
 */
public record Study(
    String name,
    String title,
    String line,
    Source program,
    @Nullable Source script,
    Map<String, Long> sizes) {}
