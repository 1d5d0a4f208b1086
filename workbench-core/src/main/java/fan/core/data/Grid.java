package fan.core.data;

import fan.language.data.Data;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A type seen as one rectangular block, which is all that CSV and {@code .npy} can hold: arrays
 * around a scalar, or around a tuple of scalars, whose components then make the last dimension.
 *
 * @param rank the dimensions of the arrays alone
 */
record Grid(Type type, int rank, List<Type.Scalar> components) {

  static Optional<Grid> of(Type type) {
    Type cell = type;
    int rank = 0;
    while (cell instanceof Type.Array array) {
      rank += array.rank();
      cell = array.element();
    }
    List<Type.Leaf> leaves = cell.leaves();
    return leaves.stream().allMatch(leaf -> leaf.rank() == 0)
        ? Optional.of(new Grid(type, rank, leaves.stream().map(Type.Leaf::scalar).toList()))
        : Optional.empty();
  }

  boolean hasTuples() {
    return components.size() > 1;
  }

  int dimensions() {
    return hasTuples() ? rank + 1 : rank;
  }

  List<Integer> shapeOf(Data data) {
    List<Integer> shape = new ArrayList<>(data.leaves().getFirst().shape());
    if (hasTuples()) {
      shape.add(components.size());
    }
    return shape;
  }
}
