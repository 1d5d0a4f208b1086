package fan.language.data;

import fan.language.tree.Type;
import java.util.List;

/**
 * An input or an output of a program, as every engine and file format sees it: a tensor for each of
 * its type's {@link Type#leaves}, whose shape is that of all the arrays around that leaf.
 */
public record Data(Type type, List<Tensor> leaves) {

  public Data {
    leaves = List.copyOf(leaves);
    List<Type.Leaf> given =
        leaves.stream().map(leaf -> new Type.Leaf(leaf.scalar(), leaf.shape().size())).toList();
    if (!given.equals(type.leaves())) {
      throw new IllegalArgumentException(given + " do not make up " + type);
    }
  }
}
