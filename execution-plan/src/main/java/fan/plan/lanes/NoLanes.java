package fan.plan.lanes;

/** Thrown on meeting something that lanes cannot do, so that the loop stays scalar. */
public final class NoLanes extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public NoLanes(Object obstacle) {
    super(obstacle.toString(), null, false, false);
  }
}
