package fan.cost.profile;

/**
 * An operation in which all the processors exchange messages, or the sum of several alike.
 *
 * @param rounds how many messages each processor starts, one after the other
 * @param words how many each processor sends in all those rounds
 * @param time of the rounds, with the work that is done between them
 */
public record Collective(
    int equation, Kind kind, double times, double rounds, double words, double time) {

  /** By the names that MPI users know. */
  public enum Kind {
    ALL_REDUCE("all-reduce"),
    SCAN("scan"),
    ALL_GATHER("all-gather"),
    ALL_TO_ALL("all-to-all"),
    BROADCAST("broadcast"),
    HALO("halo exchange"),
    SHIFT("shift"),
    MERGE("merge exchange"),
    RELAY("relay");

    private final String spelling;

    Kind(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  Collective plus(Collective other) {
    return new Collective(
        equation,
        kind,
        times + other.times,
        rounds + other.rounds,
        words + other.words,
        time + other.time);
  }
}
