package fan.ui.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Color;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class TreeExportTest {
  private static final String LABEL = "\\n -> a<b> &amp; \"%s\" </text>";
  private static final Palette PALETTE =
      new Palette(Color.WHITE, Color.BLACK, Color.GRAY, Color.WHITE, Color.RED, Color.BLUE);
  private static final Diagram DIAGRAM =
      new Diagram(
          List.of(
              new Diagram.Box(
                  new TreeNode("", LABEL, TreeNode.Kind.FUNCTION, 0, 0, false, null, () -> ""),
                  new Rectangle2D(1, 1, 200, 20))),
          List.of(),
          300,
          30);

  @Test
  void svgKeepsTextAsText() throws Exception {
    NodeList texts =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(SvgSurface.render(DIAGRAM, PALETTE))))
            .getElementsByTagName("text");

    assertThat(texts.getLength()).isEqualTo(1);
    assertThat(texts.item(0).getTextContent()).isEqualTo(LABEL);
  }

  @Test
  void dotKeepsTextAsText() {
    assertThat(TreeExport.dot(DIAGRAM, PALETTE))
        .contains("label=\"\\\\n -> a<b> &amp;amp; \\\"%s\\\" </text>\"");
  }
}
