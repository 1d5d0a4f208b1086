package fan.ui.tree;

import static org.assertj.core.api.Assertions.assertThat;

import fan.core.Entry;
import fan.core.Target;
import fan.core.Workbench;
import fan.cost.machine.Machines;
import fan.language.source.Source;
import fan.language.tree.Program;
import fan.studies.LongProgram;
import fan.ui.model.Reading;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OutlineTest {
  private static final Source SHARED =
      new Source(
          "shared.fan",
          """
          shared (in x : Array n Int, out a : Int, b : Int)
            y = map (* 2) x;
            a = reduce (+) y;
            b = reduce (-) y;
          """);

  private static Outline outline(boolean replicated) {
    Workbench workbench = Workbench.open();
    Program program = workbench.load(SHARED, Entry.DEFAULT);
    var estimate = workbench.cost(program, new Target(Machines.PAPER, Map.of("n", 8000L)));
    return new Outline(new Reading(SHARED, program, List.of(), estimate), program, replicated);
  }

  @Test
  void aSharedValueIsShownOnceOrForEachReader() {
    assertThat(outline(false).nodes()).extracting(TreeNode::label).containsOnlyOnce("map");
    assertThat(outline(true).nodes()).filteredOn(node -> node.label().equals("map")).hasSize(2);
  }

  @Test
  void aSkeletonThatRunsInOrderIsMarkedInWordsAndIsTheDearest() {
    assertThat(outline(false).nodes())
        .filteredOn(TreeNode::sequential)
        .singleElement()
        .satisfies(node -> {
          assertThat(node.text()).startsWith("b = reduce").endsWith("in order");
          assertThat(node.share()).isGreaterThan(0.5);
        });
  }

  @Test
  void aLongProgramShowsEachEquationOnceAndRefersToThoseFarAway() {
    Source source = LongProgram.of(200);
    Program program = Workbench.open().load(source, Entry.DEFAULT);

    Outline outline = new Outline(new Reading(source, program, List.of(), null), program, false);

    assertThat(outline.nodes())
        .extracting(TreeNode::name)
        .containsOnlyOnce("a1", "x1", "r1", "x39");
    assertThat(outline.nodes()).extracting(TreeNode::kind).contains(TreeNode.Kind.REFERENCE);
  }

  @Test
  void operandsLieBelowTheirReadersAndNoBoxesOverlap() {
    Diagram diagram = TreeLayout.of(outline(false));

    for (Diagram.Edge edge : diagram.edges()) {
      assertThat(diagram.boxes().get(edge.read()).bounds().getMinY())
          .isGreaterThan(diagram.boxes().get(edge.reader()).bounds().getMaxY());
    }
    for (Diagram.Box box : diagram.boxes()) {
      assertThat(diagram.boxes())
          .filteredOn(other -> other.bounds().intersects(box.bounds()))
          .hasSize(1);
    }
  }
}
