package fan.catalog;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Skeleton;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Replacement;
import fan.rewrite.rule.Rule;
import fan.rewrite.rule.Site;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Marks a map, a scan or a filter with {@code delay}, where all its readers can take it as it
 * comes.
 */
final class Delay extends CodedRule {
  /** One use of the array in the end: by a skeleton, or else by something that needs it stored. */
  private record Reader(Optional<Skeleton> skeleton, boolean paired) {}

  private Delay(String stage, String example, List<String> patterns) {
    super(
        "delay-" + stage,
        "Fusion into readers",
        "A " + stage + " is computed inside each pass that reads it, and never stored",
        example(example, "delay (" + example + ")", "only passes read it"),
        patterns);
  }

  static List<Rule> rules() {
    return List.of(
        new Delay("map", "map f a", List.of("map f a", "map# f a")),
        new Delay("scan", "scanL op a", List.of("scanL op a", "scanR op a", "scanFrom op z a")),
        new Delay("filter", "filter p a", List.of("filter p a")));
  }

  @Override
  public boolean isFinishing() {
    return true;
  }

  @Override
  public List<String> examples() {
    return Stream.of("map g (%s)", "fold g z (%s)", "let t = %s in (map g t, reduce h t)")
        .map(reader -> reader.formatted(boxes().from()))
        .toList();
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    Expr.Call stage = (Expr.Call) site.node();
    List<Reader> readers = new ArrayList<>();
    collect(site.place(), false, site.layout(), readers);
    long streaming = readers.stream().filter(reader -> streams(stage.skeleton(), reader)).count();
    if (streaming == 0 || Nesting.isInElementFunction(site.place(), site.layout())) {
      return Optional.empty();
    }
    if (streaming < readers.size()) {
      return refuse("it is also an output, or has a reader that needs all of it at once");
    }
    Binder hole = Binder.generated("stage", stage.type(), stage.span());
    Expr delayed =
        new Expr.Call(
            Skeleton.DELAY,
            List.of(new Expr.Variable(hole, stage.span())),
            stage.type(),
            stage.span());
    return rewrite(() -> List.of(new Replacement(stage, delayed, Map.of(hole, stage))));
  }

  private static void collect(Place place, boolean paired, Layout layout, List<Reader> readers) {
    Place above = place.above();
    Binding binding = place.binding();
    if (binding != null
        && !binding.isLazy()
        && binding.pattern() instanceof Pattern.Name(Binder name)) {
      for (Place use : layout.readersOf(name)) {
        if (use.sharesFunctionWith(place)) {
          collect(use, paired, layout, readers);
        } else {
          readers.add(new Reader(Optional.empty(), paired));
        }
      }
    } else if (above.node() instanceof Expr.Project) {
      collect(above, paired, layout, readers);
    } else if (above.node() instanceof Expr.Tuple
        && Terms.isCall(above.above().node(), Skeleton.PAIR)) {
      collect(above.above(), true, layout, readers);
    } else {
      Skeleton skeleton =
          above.node() instanceof Expr.Call call && place.index() == call.arguments().size() - 1
              ? call.skeleton()
              : null;
      readers.add(new Reader(Optional.ofNullable(skeleton), paired));
    }
  }

  private static boolean streams(Skeleton stage, Reader reader) {
    boolean keepsPositions = stage != Skeleton.FILTER;
    return reader.skeleton().isPresent()
        && (keepsPositions || !reader.paired())
        && switch (reader.skeleton().get()) {
          case MAP -> true;
          case MAP_INDEXED, LENGTH -> keepsPositions;
          case SCAN_RIGHT -> stage == Skeleton.MAP || stage == Skeleton.MAP_INDEXED;
          case REDUCE, FOLD, SCAN_LEFT, SCAN_FROM, FILTER, HISTOGRAM ->
              stage != Skeleton.SCAN_RIGHT;
          default -> false;
        };
  }
}
