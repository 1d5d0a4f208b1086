package fan.ui.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.FixedAlignment;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.LayeringStrategy;
import org.eclipse.elk.alg.layered.options.OrderingStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.options.PortConstraints;
import org.eclipse.elk.core.options.PortSide;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkPort;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Lays a tree out with ELK, from the root down, with operands in their written order. */
final class TreeLayout {
  private static final double BOX_HEIGHT = 24;
  private static final double BOX_PADDING = 18;

  static {
    LayoutMetaDataService.getInstance()
        .registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
  }

  private record Link(int reader, int read, ElkEdge edge) {}

  private static final class StopOnInterrupt extends NullElkProgressMonitor {
    @Override
    public boolean isCanceled() {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
      return false;
    }
  }

  private TreeLayout() {}

  static Diagram of(Outline outline) {
    ElkNode graph = graph();
    List<ElkNode> boxes = outline.nodes().stream().map(node -> box(graph, node)).toList();
    List<ElkPort> tops = boxes.stream().map(box -> port(box, PortSide.NORTH, 0.5)).toList();
    List<Link> links = new ArrayList<>();
    for (int reader = 0; reader < boxes.size(); reader++) {
      List<Integer> operands = outline.operands().get(reader);
      for (int at = 0; at < operands.size(); at++) {
        ElkPort from = port(boxes.get(reader), PortSide.SOUTH, (at + 1.0) / (operands.size() + 1));
        int read = operands.get(at);
        links.add(new Link(reader, read, ElkGraphUtil.createSimpleEdge(from, tops.get(read))));
      }
    }

    new LayeredLayoutProvider().layout(graph, new StopOnInterrupt());

    List<Diagram.Box> placed = new ArrayList<>();
    for (ElkNode box : boxes) {
      Rectangle2D bounds = new Rectangle2D(box.getX(), box.getY(), box.getWidth(), BOX_HEIGHT);
      placed.add(new Diagram.Box(outline.nodes().get(placed.size()), bounds));
    }
    List<Diagram.Edge> edges = links.stream().map(TreeLayout::edge).toList();
    return new Diagram(placed, edges, graph.getWidth(), graph.getHeight());
  }

  private static ElkNode graph() {
    ElkNode graph = ElkGraphUtil.createGraph();
    graph.setProperty(LayeredOptions.DIRECTION, Direction.DOWN);
    graph.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.POLYLINE);
    graph.setProperty(LayeredOptions.LAYERING_STRATEGY, LayeringStrategy.LONGEST_PATH_SOURCE);
    graph.setProperty(LayeredOptions.NODE_PLACEMENT_BK_FIXED_ALIGNMENT, FixedAlignment.BALANCED);
    graph.setProperty(LayeredOptions.THOROUGHNESS, 1);
    graph.setProperty(
        LayeredOptions.CONSIDER_MODEL_ORDER_STRATEGY, OrderingStrategy.NODES_AND_EDGES);
    graph.setProperty(LayeredOptions.SEPARATE_CONNECTED_COMPONENTS, false);
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE, 16.0);
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 16.0);
    graph.setProperty(LayeredOptions.SPACING_EDGE_EDGE_BETWEEN_LAYERS, 1.0);
    return graph;
  }

  private static ElkNode box(ElkNode graph, TreeNode node) {
    ElkNode box = ElkGraphUtil.createNode(graph);
    box.setDimensions(Diagram.widthOf(node.text()) + BOX_PADDING, BOX_HEIGHT);
    box.setProperty(LayeredOptions.PORT_CONSTRAINTS, PortConstraints.FIXED_POS);
    return box;
  }

  private static ElkPort port(ElkNode box, PortSide side, double along) {
    ElkPort port = ElkGraphUtil.createPort(box);
    port.setProperty(LayeredOptions.PORT_SIDE, side);
    port.setLocation(box.getWidth() * along, side == PortSide.NORTH ? 0 : BOX_HEIGHT);
    return port;
  }

  private static Diagram.Edge edge(Link link) {
    ElkEdgeSection section = link.edge().getSections().getFirst();
    List<Point2D> route = new ArrayList<>();
    route.add(new Point2D(section.getStartX(), section.getStartY()));
    section.getBendPoints().forEach(bend -> route.add(new Point2D(bend.getX(), bend.getY())));
    route.add(new Point2D(section.getEndX(), section.getEndY()));
    return new Diagram.Edge(link.reader(), link.read(), route);
  }
}
