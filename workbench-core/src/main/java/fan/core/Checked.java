package fan.core;

import fan.language.source.Diagnostic;
import fan.language.tree.Program;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a check found.
 *
 * @param program null if there are errors
 * @param diagnostics every error, or else a note on each skeleton that will run in order
 */
public record Checked(@Nullable Program program, List<Diagnostic> diagnostics) {}
