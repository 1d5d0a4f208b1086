package fan.catalog;

import fan.language.tree.Expr;
import fan.rewrite.file.Snippet;
import fan.rewrite.file.Templates;
import fan.rewrite.match.Unifier;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Site;
import fan.rewrite.rule.Template;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns a reduce of whole rows into a map over the columns, and takes along the stages before it
 * that treat each column by itself. They cannot follow one by one, since only the reduce shows that
 * there are rows: an array of no rows has no columns.
 */
final class RowsToColumns extends CodedRule {
  private static final String ELEMENTWISE = "(\\u v -> map (\\(x, y) -> op x y) (pair (u, v)))";
  private static final Pattern OPERAND = Pattern.compile("([$@#])(\\w+)");

  /**
   * A stage on rows, and the same on one column. There, {@code $x} is an operand as it stands,
   * {@code @x} is its column, and {@code #x} is its element for that column.
   */
  private record Stage(Template rows, String column) {
    Stage(String rows, String column) {
      this(Templates.of(rows), column);
    }
  }

  private static final List<Stage> STAGES =
      List.of(
          new Stage("copy n row", "copy $n #row"),
          new Stage("scanL " + ELEMENTWISE + " a", "scanL $op (@a)"),
          new Stage("scanR " + ELEMENTWISE + " a", "scanR $op (@a)"),
          new Stage("map (map f) a", "map $f (@a)"),
          new Stage("map# (\\i r -> map (\\x -> f i x) r) a", "map# $f (@a)"),
          new Stage(
              "map (\\(c, r) -> map (\\x -> f c x) r) (pair (cs, a))",
              "map (\\(c, x) -> $f c x) (pair ($cs, @a))"),
          new Stage(
              "map (\\(r, c) -> map (\\x -> f x c) r) (pair (a, cs))",
              "map (\\(x, c) -> $f x c) (pair (@a, $cs))"),
          new Stage(
              "map (\\(u, v) -> map f (pair (u, v))) (pair (a, b))", "map $f (pair (@a, @b))"));

  RowsToColumns() {
    super(
        "rows-to-columns",
        "Interchange",
        "A reduce of whole rows, with the elementwise stages before it, becomes a map over columns",
        example("reduce " + ELEMENTWISE + " a", "map (reduce op) (transpose a)"),
        List.of("reduce " + ELEMENTWISE + " a"));
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    if (!Terms.isArrayOfRows(site.operand("a").type())) {
      return refuse("it reduces an array of two dimensions, or arrays of two dimensions");
    }
    return rewrite(() -> {
      Pipeline pipeline = new Pipeline(site.layout());
      Snippet columns = Snippet.of(pipeline.mapOverColumns(site.operands()), "");
      return List.of(columns.replacing(site.node(), pipeline.operands, site.node().type()));
    });
  }

  /** Writes the stages for one column, and gathers the operands and the arrays that they read. */
  private static final class Pipeline {
    private final Layout layout;
    private final Map<String, Expr> operands = new LinkedHashMap<>();
    private final List<String> parameters = new ArrayList<>();
    private final List<String> sources = new ArrayList<>();

    Pipeline(Layout layout) {
      this.layout = layout;
    }

    String mapOverColumns(Map<String, Expr> reduce) {
      String body = write("reduce $op (@a)", reduce);
      return "map (\\(%s) -> %s) (%s (%s))"
          .formatted(
              String.join(", ", parameters),
              body,
              sources.size() == 1 ? "" : "pair",
              String.join(", ", sources));
    }

    private String write(String column, Map<String, Expr> given) {
      return OPERAND
          .matcher(column)
          .replaceAll(mark -> {
            Expr term = Objects.requireNonNull(given.get(mark.group(2)));
            return Matcher.quoteReplacement(
                switch (mark.group(1)) {
                  case "$" -> operand(mark.group(2), term);
                  case "#" -> parameter("y", operand("row", term));
                  default -> columnOf(term);
                });
          });
    }

    private String columnOf(Expr rows) {
      for (Stage stage : STAGES) {
        Optional<Unifier.Bound> bound = Unifier.bind(stage.rows(), rows, layout);
        if (bound.isPresent()) {
          return write(stage.column(), bound.get().operands());
        }
      }
      return parameter("column", "transpose " + operand("table", rows));
    }

    private String operand(String stem, Expr term) {
      String name = stem + (operands.size() + 1);
      operands.put(name, term);
      return name;
    }

    private String parameter(String stem, String source) {
      sources.add(source);
      parameters.add(stem + (parameters.isEmpty() ? "" : sources.size()));
      return parameters.getLast();
    }
  }
}
