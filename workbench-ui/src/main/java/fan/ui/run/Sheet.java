package fan.ui.run;

import fan.language.data.Tensor;
import fan.ui.model.Running;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One scalar position of an output, as rows of numbers. An array of pairs makes two sheets. */
record Sheet(Running.Output output, int leaf) {

  static Stream<Sheet> allOf(Running.Output output) {
    return IntStream.range(0, output.data().leaves().size()).mapToObj(at -> new Sheet(output, at));
  }

  String name() {
    return output.name() + (output.data().leaves().size() == 1 ? "" : ", part " + (leaf + 1));
  }

  Tensor tensor() {
    return output.data().leaves().get(leaf);
  }

  int rank() {
    return tensor().shape().size();
  }

  int rows() {
    return rank() == 0 ? 1 : tensor().shape().getFirst();
  }

  /** All dimensions after the first, side by side. */
  int columns() {
    return rows() == 0 ? 0 : tensor().count() / rows();
  }

  String text(int at) {
    long bits = tensor().bits(at);
    return switch (tensor().scalar()) {
      case INT -> Long.toString(bits);
      case WORD -> Long.toUnsignedString(bits);
      case REAL -> Double.toString(Double.longBitsToDouble(bits));
      case BOOL -> bits == 0 ? "False" : "True";
    };
  }

  double value(int at) {
    long bits = tensor().bits(at);
    return switch (tensor().scalar()) {
      case INT, BOOL -> (double) bits;
      case WORD -> bits < 0 ? 0x1p64 + (double) bits : (double) bits;
      case REAL -> Double.longBitsToDouble(bits);
    };
  }

  @Override
  public String toString() {
    return name() + " " + tensor().shape();
  }
}
