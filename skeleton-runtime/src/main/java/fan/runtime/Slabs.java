package fan.runtime;

import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.tree.Type;
import fan.runtime.support.Slab;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Between typed data and the bare arrays that generated code takes. Nothing is copied. */
public final class Slabs {
  private Slabs() {}

  public static Class<?> primitive(Type.Scalar scalar) {
    return switch (scalar) {
      case INT, WORD -> long.class;
      case REAL -> double.class;
      case BOOL -> boolean.class;
    };
  }

  public static List<Slab> of(List<Data> values) {
    List<Slab> slabs = new ArrayList<>();
    for (Data value : values) {
      for (Tensor leaf : value.leaves()) {
        slabs.add(new Slab(leaf.elements(), leaf.shape()));
      }
    }
    return slabs;
  }

  /** Takes as many slabs as the type has leaves. */
  public static Data data(Type type, Iterator<Slab> slabs) {
    List<Tensor> leaves = new ArrayList<>();
    for (Type.Leaf leaf : type.leaves()) {
      Slab slab = slabs.next();
      leaves.add(new Tensor(leaf.scalar(), slab.shape(), slab.elements()));
    }
    return new Data(type, leaves);
  }
}
