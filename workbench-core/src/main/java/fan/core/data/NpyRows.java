package fan.core.data;

import static java.nio.file.StandardOpenOption.WRITE;

import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.source.FanException;
import fan.language.tree.Type;
import fan.runtime.Slabs;
import fan.runtime.support.Slab;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * An array in a {@code .npy} file, of which any process that sees the file can read or write some
 * rows.
 *
 * @param path absolute
 * @param shape without the components of a tuple
 */
public record NpyRows(String path, List<Type.Scalar> components, List<Integer> shape)
    implements Serializable {

  /** Empty unless it is a sound file of this type, whose rows each lie in one piece. */
  static Optional<NpyRows> open(String file, Type type) {
    Grid grid = Grid.of(type).orElse(null);
    if (grid == null || grid.rank() == 0 || !isNpy(file) || !Files.isRegularFile(Path.of(file))) {
      return Optional.empty();
    }
    try (FileChannel channel = FileChannel.open(Path.of(file))) {
      NpyHeader header = NpyFile.readHeader(channel, grid);
      String path = Path.of(file).toAbsolutePath().toString();
      List<Integer> shape = List.copyOf(header.shape().subList(0, grid.rank()));
      return Optional.of(new NpyRows(path, grid.components(), shape))
          .filter(_ -> !header.fortranOrder());
    } catch (BadValue e) {
      throw new FanException(file + ": " + e.reason(), e);
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /** Whether an output can be written to this file by rows. */
  public static boolean canWrite(Path file, Type type) {
    return isNpy(file.toString())
        && type instanceof Type.Array
        && (Files.isRegularFile(file) || !Files.exists(file));
  }

  private static boolean isNpy(String file) {
    return file.toLowerCase(Locale.ROOT).endsWith(".npy");
  }

  /** The file appears, whole, once {@code fill} has had every row written. */
  public static void create(Path file, Type type, List<Integer> shape, Consumer<NpyRows> fill) {
    DataFiles.requireWritable(file, type);
    List<Type.Scalar> components = Grid.of(type).orElseThrow().components();
    AtomicFile.replaceWith(
        file,
        draft -> {
          NpyRows rows = new NpyRows(draft.toAbsolutePath().toString(), components, shape);
          Files.write(draft, rows.header().bytes());
          fill.accept(rows);
        });
  }

  public int rows() {
    return shape.getFirst();
  }

  /** The same sizes with no rows, to stand in for it among other inputs. */
  Data withoutRows(Type type) {
    return Slabs.data(type, read(0, 0).iterator());
  }

  /** A slab for each component. */
  public List<Slab> read(int from, int to) {
    List<Integer> sizes = new ArrayList<>(shape);
    sizes.set(0, to - from);
    List<Tensor> leaves =
        components.stream().map(scalar -> Tensor.allocate(scalar, sizes)).toList();
    try (FileChannel channel = FileChannel.open(Path.of(path))) {
      NpyHeader header = NpyHeader.read(Channels.newInputStream(channel));
      if (!header.shape().equals(header().shape())) {
        throw new BadValue("it has changed since the run began, or differs between the machines");
      }
      channel.position(channel.position() + offset(header, from));
      NpyFile.readRows(channel, header, from, leaves);
    } catch (BadValue e) {
      throw new FanException(path + ": " + e.reason(), e);
    } catch (IOException e) {
      throw inaccessible("read", e);
    }
    return leaves.stream().map(leaf -> new Slab(leaf.elements(), leaf.shape())).toList();
  }

  /** Writing the same rows again does no harm. */
  public void write(int from, List<Slab> slabs) {
    List<Tensor> leaves = new ArrayList<>();
    for (Slab slab : slabs) {
      leaves.add(new Tensor(components.get(leaves.size()), slab.shape(), slab.elements()));
    }
    NpyHeader header = header();
    try (FileChannel channel = FileChannel.open(Path.of(path), WRITE)) {
      channel.position(header.bytes().length + offset(header, from));
      NpyFile.writeElements(leaves, header, Channels.newOutputStream(channel));
      channel.force(false);
    } catch (IOException e) {
      throw inaccessible("written", e);
    }
  }

  private NpyHeader header() {
    List<Integer> sizes = new ArrayList<>(shape);
    if (components.size() > 1) {
      sizes.add(components.size());
    }
    return NpyHeader.of(components.getFirst(), sizes);
  }

  private static long offset(NpyHeader header, int row) {
    long bytes = (long) row * header.width();
    return header.shape().stream().skip(1).mapToLong(size -> size).reduce(bytes, (a, b) -> a * b);
  }

  private FanException inaccessible(String verb, IOException e) {
    String cause =
        e instanceof NoSuchFileException
            ? "every executor must see its folder under the same path"
            : e.toString();
    return new FanException("%s: cannot be %s (%s)".formatted(path, verb, cause), e);
  }
}
