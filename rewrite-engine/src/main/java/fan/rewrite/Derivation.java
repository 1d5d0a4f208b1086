package fan.rewrite;

import fan.language.tree.Program;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable tree of versions of one program. Undoing is going to a parent, and a step from a
 * version that already has a child starts a branch.
 */
public final class Derivation {
  /**
   * One program in the tree. It keeps its number in every derivation that grows from this one.
   *
   * @param parent the number of the version that it came from, or -1 for the original
   * @param step null for the original, and for a version that the user edited
   */
  public record Version(int number, int parent, @Nullable Step step, Program program) {}

  private final List<Version> versions;

  private Derivation(List<Version> versions) {
    this.versions = List.copyOf(versions);
  }

  public static Derivation of(Program original) {
    return new Derivation(List.of(new Version(0, -1, null, original)));
  }

  /** With a chain of steps below a version. The last of them is then the {@link #latest}. */
  public Derivation then(Version from, List<Step> steps) {
    List<Version> grown = new ArrayList<>(versions);
    int parent = from.number();
    for (Step step : steps) {
      grown.add(new Version(grown.size(), parent, step, step.program()));
      parent = grown.size() - 1;
    }
    return new Derivation(grown);
  }

  /** With a program that came from a version by other means than a rule. */
  public Derivation edited(Version from, Program program) {
    List<Version> grown = new ArrayList<>(versions);
    grown.add(new Version(grown.size(), from.number(), null, program));
    return new Derivation(grown);
  }

  /** Every version, at the index of its number. */
  public List<Version> versions() {
    return versions;
  }

  public Version original() {
    return versions.getFirst();
  }

  public Version latest() {
    return versions.getLast();
  }

  public List<Version> childrenOf(Version version) {
    return versions.stream().filter(each -> each.parent() == version.number()).toList();
  }

  /** The steps to a version from the original, or from the last edit before it. */
  public List<Step> stepsTo(Version version) {
    List<Step> steps = new ArrayList<>();
    for (Version at = version; at.step() != null; at = versions.get(at.parent())) {
      steps.add(at.step());
    }
    return List.copyOf(steps.reversed());
  }
}
