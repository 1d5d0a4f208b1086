package fan.core;

import fan.language.tree.Program;
import fan.rewrite.Step;
import java.util.List;

/**
 * The cheapest program that a search found, and the way there.
 *
 * @param reason why the search stopped
 * @param cached whether the steps were remembered from an earlier search
 */
public record Optimized(
    List<Step> steps,
    Program program,
    double before,
    double after,
    String reason,
    boolean cached) {}
