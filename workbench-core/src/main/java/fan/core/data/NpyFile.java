package fan.core.data;

import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.source.FanException;
import fan.language.tree.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads and writes NumPy's {@code .npy} files, a block at a time, with no second copy in memory.
 */
final class NpyFile {
  private static final int BLOCK_BYTES = 1 << 18;

  private final NpyHeader header;
  private final int firstRow;
  private final List<Tensor> leaves;

  /**
   * Whether the file's elements are a tensor's as they stand, so that they can be copied in bulk.
   */
  private final boolean verbatim;

  private NpyFile(NpyHeader header, int firstRow, List<Tensor> leaves) {
    this.firstRow = firstRow;
    NpyHeader own = NpyHeader.of(leaves.getFirst().scalar(), header.shape());
    this.header = header;
    this.leaves = leaves;
    this.verbatim =
        leaves.size() == 1
            && header.kind() == own.kind()
            && header.width() == own.width()
            && !header.fortranOrder();
  }

  static Data read(Path file, Grid grid) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      NpyHeader header = readHeader(channel, grid);
      List<Integer> shape = header.shape().subList(0, grid.rank());
      List<Tensor> leaves =
          grid.components().stream().map(scalar -> Tensor.allocate(scalar, shape)).toList();
      readRows(channel, header, 0, leaves);
      return new Data(grid.type(), leaves);
    } catch (BadValue e) {
      throw new FanException(file + ": " + e.reason(), e);
    }
  }

  static NpyHeader readHeader(FileChannel channel, Grid grid) throws IOException, BadValue {
    NpyHeader header = NpyHeader.read(Channels.newInputStream(channel));
    requireFit(header, grid);
    long needed = (long) header.count() * header.width();
    long there = channel.size() - channel.position();
    if (there != needed) {
      throw new BadValue(
          "its shape %s needs %d bytes of data, but it has %d; it is damaged or cut short"
              .formatted(header.shapeText(), needed, there));
    }
    return header;
  }

  /** Fills the leaves from where the channel stands, which is at the start of that row. */
  static void readRows(FileChannel channel, NpyHeader header, int firstRow, List<Tensor> leaves)
      throws IOException, BadValue {
    new NpyFile(header, firstRow, leaves).readElements(channel);
  }

  private static void requireFit(NpyHeader header, Grid grid) throws BadValue {
    if (header.shape().size() != grid.dimensions()
        || (grid.hasTuples() && header.shape().getLast() != grid.components().size())) {
      throw new BadValue(
          "it has the shape %s, but %s needs %d dimension%s%s"
              .formatted(
                  header.shapeText(),
                  grid.type(),
                  grid.dimensions(),
                  grid.dimensions() == 1 ? "" : "s",
                  grid.hasTuples() ? ", the last of size " + grid.components().size() : ""));
    }
    if (header.kind() == 'b' && !grid.components().stream().allMatch(Type.Scalar.BOOL::equals)) {
      throw new BadValue("it holds booleans, but " + grid.type() + " needs numbers");
    }
  }

  private void readElements(FileChannel channel) throws IOException, BadValue {
    ByteBuffer block = ByteBuffer.allocateDirect(BLOCK_BYTES).order(header.order());
    int total = leaves.size() * leaves.getFirst().count();
    for (int done = 0; done < total; ) {
      int count = Math.min(total - done, BLOCK_BYTES / header.width());
      block.clear().limit(count * header.width());
      while (block.hasRemaining()) {
        if (channel.read(block) < 0) {
          throw new BadValue("it was cut short while it was being read");
        }
      }
      block.flip();
      if (verbatim) {
        copy(block, done, count);
      } else {
        convert(block, done, count);
      }
      done += count;
    }
  }

  private void copy(ByteBuffer block, int from, int count) {
    Object elements = leaves.getFirst().elements();
    if (elements instanceof double[] reals) {
      block.asDoubleBuffer().get(reals, from, count);
    } else if (elements instanceof long[] wholes) {
      block.asLongBuffer().get(wholes, from, count);
    } else {
      boolean[] truths = (boolean[]) elements;
      for (int each = 0; each < count; each++) {
        truths[from + each] = block.get(each) != 0;
      }
    }
  }

  private void convert(ByteBuffer block, int from, int count) throws BadValue {
    for (int each = from; each < from + count; each++) {
      int at = header.fortranOrder() ? rowMajor(each) : each;
      Tensor leaf = leaves.get(at % leaves.size());
      try {
        leaf.setBits(at / leaves.size(), next(block, leaf.scalar()));
      } catch (BadValue e) {
        throw new BadValue("at index " + indexOf(at) + ", " + e.reason());
      }
    }
  }

  private int rowMajor(int columnMajor) {
    int at = 0;
    int rest = columnMajor;
    for (int size : header.shape()) {
      at = at * size + rest % size;
      rest /= size;
    }
    return at;
  }

  private List<Integer> indexOf(int rowMajor) {
    List<Integer> index = new ArrayList<>();
    int rest = rowMajor;
    for (int size : header.shape().reversed()) {
      index.addFirst(rest % size);
      rest /= size;
    }
    if (!index.isEmpty()) {
      index.set(0, index.getFirst() + firstRow);
    }
    return index;
  }

  private long next(ByteBuffer block, Type.Scalar scalar) throws BadValue {
    long signed =
        switch (header.width()) {
          case 1 -> block.get();
          case 2 -> block.getShort();
          case 4 -> block.getInt();
          default -> block.getLong();
        };
    return switch (header.kind()) {
      case 'b' -> signed;
      case 'i' -> Scalars.ofWhole(signed, scalar);
      case 'u' -> {
        long unsigned = signed & (-1L >>> (Long.SIZE - Byte.SIZE * header.width()));
        yield unsigned >= 0
            ? Scalars.ofWhole(unsigned, scalar)
            : Scalars.ofWhole(new BigInteger(Long.toUnsignedString(unsigned)), scalar);
      }
      default ->
          Scalars.ofReal(
              switch (header.width()) {
                case 2 -> Float.float16ToFloat((short) signed);
                case 4 -> Float.intBitsToFloat((int) signed);
                default -> Double.longBitsToDouble(signed);
              },
              scalar);
    };
  }

  static void write(Data data, Grid grid, OutputStream out) throws IOException {
    NpyHeader header = NpyHeader.of(grid.components().getFirst(), grid.shapeOf(data));
    out.write(header.bytes());
    writeElements(data.leaves(), header, out);
  }

  static void writeElements(List<Tensor> components, NpyHeader header, OutputStream out)
      throws IOException {
    ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES).order(header.order());
    Tensor[] leaves = components.toArray(Tensor[]::new);
    int count = leaves[0].count();
    for (int at = 0; at < count; at++) {
      for (Tensor leaf : leaves) {
        if (!block.hasRemaining()) {
          out.write(block.array());
          block.clear();
        }
        if (header.width() == 1) {
          block.put((byte) leaf.bits(at));
        } else {
          block.putLong(leaf.bits(at));
        }
      }
    }
    out.write(block.array(), 0, block.position());
  }
}
