package fan.runtime.support;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** This machine's vectors. Loading it is slow, so only code that runs in lanes refers to it. */
public final class Lanes {
  public static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
  public static final VectorSpecies<Double> REALS = DoubleVector.SPECIES_PREFERRED;
  public static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
  public static final int COUNT = LONGS.length();

  /**
   * A cast to one of these tells the JIT a vector's very class. Otherwise it goes by a profile that
   * all programs share, and may put every vector on the heap.
   */
  public static final Class<? extends LongVector> LONG =
      LONGS.vectorType().asSubclass(LongVector.class);

  public static final Class<? extends DoubleVector> REAL =
      REALS.vectorType().asSubclass(DoubleVector.class);
  public static final Class<? extends ByteVector> BYTE =
      BYTES.vectorType().asSubclass(ByteVector.class);

  private Lanes() {}
}
