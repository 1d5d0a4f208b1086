package fan.catalog;

import fan.language.size.Size;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.rewrite.file.Snippet;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Site;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes blocks where there were none. Only a length that is a product is sure to divide. */
final class CutBlocks extends CodedRule {
  CutBlocks() {
    super(
        "cut-blocks",
        "Blocks and windows",
        "An array whose length is a product is cut into blocks, for block-map and block-reduce",
        example("map f a", "map f (join (split p a))", "the length of a is p times something"),
        List.of("map f a", "reduce f a"));
  }

  @Override
  public List<String> examples() {
    return List.of("map f (a ++ a)", "reduce f (a ++ a ++ a)");
  }

  /** The runtime makes blocks of its own, so writing them gains nothing by itself. */
  @Override
  public boolean isSearched() {
    return false;
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    Expr array = ((Expr.Call) site.node()).arguments().getLast();
    List<Size> sizes = site.layout().extents().sizesOf(array);
    if (sizes.size() != 1 || sizes.getFirst().summands().size() != 1) {
      return Optional.empty();
    }
    Size.Summand product = sizes.getFirst().summands().getFirst();
    BigInteger count = product.coefficient();
    if (!product.factors().isEmpty()
        && count.signum() > 0
        && count.bitLength() > 1
        && count.bitLength() < Integer.SIZE) {
      return cut(array, "join (split %s a)".formatted(count), Map.of("a", array));
    }
    if (product.factors().size() > 1
        && product.factors().getFirst() instanceof Size.Variable(Binder factor)
        && site.layout().isStatic(factor)) {
      Expr blocks = new Expr.Variable(factor, array.span());
      return cut(array, "join (split (max 1 p) a)", Map.of("a", array, "p", blocks));
    }
    return Optional.empty();
  }

  private static Optional<Proposal> cut(Expr array, String text, Map<String, Expr> operands) {
    return rewrite(() -> List.of(Snippet.of(text, "").replacing(array, operands, array.type())));
  }
}
