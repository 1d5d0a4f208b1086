package fan.ui.tree;

import fan.ui.model.Focus;
import java.util.function.Supplier;
import javafx.scene.control.IndexRange;
import org.jspecify.annotations.Nullable;

/**
 * What is drawn for a node of the dependence tree.
 *
 * @param name the equation whose value it is, or empty
 * @param share its part of the predicted time, from 0 to 1
 * @param heat its cost beside that of the dearest node, from 0 to 1
 * @param place null if it is written in another file
 * @param description its type and cost, for a tooltip
 */
record TreeNode(
    String name,
    String label,
    Kind kind,
    double share,
    double heat,
    boolean sequential,
    @Nullable IndexRange place,
    Supplier<String> description) {

  /** Decides its outline. */
  enum Kind {
    SKELETON,
    FUNCTION,
    PORT,
    /** Stands for a node that is drawn far below. */
    REFERENCE
  }

  /** How long its text is if that holds the place, and otherwise the greatest int. */
  int widthAround(Focus focus) {
    return kind != Kind.REFERENCE && place != null && focus.liesIn(place)
        ? place.getLength()
        : Integer.MAX_VALUE;
  }

  TreeNode reference() {
    String called = name.isEmpty() ? label : name;
    return new TreeNode("", called + " ↓", Kind.REFERENCE, 0, 0, false, place, description);
  }

  String prefix() {
    return name.isEmpty() ? "" : name + " = ";
  }

  String suffix() {
    String cost = share < 0.005 ? "" : " " + Math.round(100 * share) + "%";
    return sequential ? cost + " · in order" : cost;
  }

  String text() {
    return prefix() + label + suffix();
  }
}
