package fan.ui.model;

import javafx.scene.control.IndexRange;

/** The part of the program that is selected, in the text, the tree and the suggestions alike. */
public record Focus(IndexRange place, Origin origin) {
  public static final Focus NONE = new Focus(new IndexRange(0, 0), Origin.NOWHERE);

  /** Where the user made the selection. The other views follow it. */
  public enum Origin {
    NOWHERE,
    TEXT,
    TREE,
    SUGGESTIONS,
    PROFILE,
    /** The best suggestion, which the user did not ask for, so no view scrolls to it. */
    RANKING
  }

  public boolean liesIn(IndexRange range) {
    return origin != Origin.NOWHERE
        && range.getStart() <= place.getStart()
        && place.getEnd() <= range.getEnd();
  }
}
