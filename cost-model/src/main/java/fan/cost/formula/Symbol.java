package fan.cost.formula;

/** A name in a formula. It stands for a number that is not negative. */
public record Symbol(String name, Kind kind) implements Atom, Comparable<Symbol> {

  /** What a symbol measures, in the order that factors are written. */
  public enum Kind {
    /** How often a loop or a recursion goes round. */
    TRIPS,
    /** The share of its elements that a filter keeps. */
    YIELD,
    /** The mean length of the array in a recursion, as a share of the first. */
    SHARE,
    /** A size, or an Int input. */
    SIZE,
    /** How much of something a machine has, such as processors. */
    CAPACITY,
    /** How much dearer a machine finds one thing than another. */
    RATIO,
    /** The time that a machine takes for one thing. */
    TIME,
    /** The scalar operations in one call of a function whose body cannot be counted. */
    WORK;

    /** Whether the program brings it, as opposed to the machine. */
    public boolean belongsToProgram() {
      return this != CAPACITY && this != RATIO && this != TIME;
    }

    boolean isRate() {
      return this == TIME || this == WORK;
    }
  }

  @Override
  public int compareTo(Symbol other) {
    return kind == other.kind ? name.compareTo(other.name) : kind.compareTo(other.kind);
  }

  @Override
  public String toString() {
    return name;
  }
}
