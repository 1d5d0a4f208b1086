package fan.core.workspace;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An immutable tree of versions. Each is known by its position, which is after its parent's. */
public record History(List<Version> versions) {

  public History {
    versions = List.copyOf(versions);
    if (versions.isEmpty() || versions.getFirst().parent() != Version.NO_PARENT) {
      throw new IllegalArgumentException("the history has no first version");
    }
    for (int id = 1; id < versions.size(); id++) {
      int parent = versions.get(id).parent();
      if (parent < 0 || parent >= id) {
        throw new IllegalArgumentException("version " + id + " does not follow its parent");
      }
    }
  }

  public static History of(String text) {
    return new History(List.of(new Version(Version.NO_PARENT, null, text)));
  }

  public Version get(int id) {
    return versions.get(id);
  }

  public int size() {
    return versions.size();
  }

  /** Such as {@code 2. CS-CM at ts}: numbered, since two versions may have one title. */
  public String titleOf(int id) {
    return (id + 1) + ". " + get(id).title();
  }

  public int idOf(Version version) {
    return versions.indexOf(version);
  }

  /** With one more version, unless that very step has been taken before. */
  public History with(Version version) {
    if (versions.contains(version)) {
      return this;
    }
    List<Version> more = new ArrayList<>(versions);
    more.add(version);
    return new History(more);
  }

  /** Without the newest version, which can have no children. */
  public History withoutLast() {
    return new History(versions.subList(0, versions.size() - 1));
  }

  /** Oldest first. */
  public List<Integer> childrenOf(int id) {
    return IntStream.range(id + 1, size()).filter(i -> get(i).parent() == id).boxed().toList();
  }

  /** From the first version to this one. */
  public List<Integer> pathTo(int id) {
    return IntStream.iterate(id, i -> i != Version.NO_PARENT, i -> get(i).parent())
        .boxed()
        .toList()
        .reversed();
  }

  /** The last text that a person wrote on the way to this version, and then each step from it. */
  public List<Integer> derivationOf(int id) {
    List<Integer> path = pathTo(id);
    int start = path.size() - 1;
    while (start > 0 && get(path.get(start)).step() != null) {
      start--;
    }
    return path.subList(start, path.size());
  }

  /**
   * The script that leads to this version from the start of its {@link #derivationOf derivation}.
   */
  public String scriptTo(int id) {
    return derivationOf(id).stream().skip(1).map(i -> get(i).step() + "\n").collect(joining());
  }

  public boolean hasSteps() {
    return versions.stream().anyMatch(version -> version.step() != null);
  }
}
