package fan.ui.tree;

import javafx.scene.paint.Color;

/** The colours of a drawn tree. */
record Palette(Color paper, Color ink, Color faintInk, Color box, Color heat, Color accent) {

  /** The dearer a skeleton is, the hotter. */
  Color fillOf(TreeNode node) {
    return node.kind() == TreeNode.Kind.SKELETON ? box.interpolate(heat, node.heat()) : paper;
  }

  Color lines() {
    return faintInk.interpolate(paper, 0.35);
  }
}
