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

  private Lanes() {}
}
