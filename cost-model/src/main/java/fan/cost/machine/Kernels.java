package fan.cost.machine;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The loops that a calibration times. Each does one kind of work {@link #STEPS} times, which is
 * brief enough that some runs escape the scheduler on a busy computer, and returns a result so that
 * the JIT keeps the work.
 */
final class Kernels {
  static final int STEPS = 1 << 13;
  static final int OPERATIONS_IN_A_MIX = 12;
  static final int WORDS_IN_A_LINE = 8;

  private static final VectorSpecies<Double> VECTOR = DoubleVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Long> WORDS = LongVector.SPECIES_PREFERRED;
  private static final int TABLE = 1 << 10;

  private final Random random = new Random(1);
  private final double[] reals = random.doubles(TABLE, 1, 2).toArray();
  private final double[] results = new double[TABLE];
  private final long[] wholes = random.longs(STEPS, 1, 1L << 40).toArray();
  private long coins = 1;

  static int lanes() {
    return VECTOR.length();
  }

  /** Two Int operations a step, each waiting for the one before. */
  double intChain() {
    long x = wholes[0];
    long y = wholes[1];
    for (int step = 0; step < STEPS; step++) {
      x += y;
      y ^= x;
    }
    return (double) y;
  }

  /** Two Real operations a step, each waiting for the one before. */
  double realChain() {
    double x = reals[0];
    double factor = reals[1] / 4;
    for (int step = 0; step < STEPS; step++) {
      x = x * factor + factor;
    }
    return x;
  }

  /** Int and Real operations in chains short enough that none waits. */
  double scalarMix() {
    long a = 0;
    long b = 0;
    for (int step = 0; step < STEPS; step++) {
      long x = wholes[step];
      double y = reals[step & (TABLE - 1)];
      a = Math.addExact(a, x >> 30);
      b ^= x + a;
      results[step & (TABLE - 1)] = y * y + y;
    }
    return (double) (a + b);
  }

  /** {@link #OPERATIONS_IN_A_MIX} vector operations a step, counting the load and the store. */
  double vectorMix() {
    for (int done = 0; done < STEPS; done += TABLE / lanes()) {
      for (int at = 0; at < TABLE; at += lanes()) {
        DoubleVector x = DoubleVector.fromArray(VECTOR, reals, at);
        DoubleVector y = x.mul(x).add(x);
        DoubleVector z = x.add(x).mul(x);
        y.mul(z).sub(x).add(y.mul(x).sub(z).mul(y)).intoArray(results, at);
      }
    }
    return results[0];
  }

  double divide() {
    double sum = 0;
    for (int step = 0; step < STEPS; step++) {
      sum += 1 / reals[step & (TABLE - 1)];
    }
    return sum;
  }

  double squareRoot() {
    double sum = 0;
    for (int step = 0; step < STEPS; step++) {
      sum += Math.sqrt(reals[step & (TABLE - 1)]);
    }
    return sum;
  }

  double modulo() {
    long divisor = wholes[0] % 1000 + 1;
    long sum = 0;
    for (long whole : wholes) {
      sum += Math.floorMod(whole, divisor);
    }
    return (double) sum;
  }

  /** For functions so slow that the call through an interface does not count. */
  double apply(DoubleUnaryOperator function) {
    double sum = 0;
    for (int step = 0; step < STEPS; step++) {
      sum += function.applyAsDouble(reals[step & (TABLE - 1)]);
    }
    return sum;
  }

  /** A branch a step, on coins that never repeat, so that half the guesses are wrong. */
  double branch() {
    int kept = 0;
    long state = coins;
    for (int step = 0; step < STEPS; step++) {
      state = state * 6364136223846793005L + 1442695040888963407L;
      if (state < 0) {
        results[kept++ & (TABLE - 1)] = step;
      }
    }
    coins = state;
    return kept;
  }

  double sort() {
    long[] copy = random.longs(STEPS).toArray();
    Arrays.sort(copy);
    return (double) copy[0];
  }

  /** Reads a word of each cache line, which moves them all with almost no arithmetic. */
  static double touch(long[] words, int from, int to) {
    long sum = 0;
    for (int at = from; at < to; at += WORDS_IN_A_LINE) {
      sum += words[at];
    }
    return (double) sum;
  }

  /** Reads every word, as fast as vectors can. */
  static double read(long[] words) {
    LongVector bits = LongVector.zero(WORDS);
    for (int at = 0; at < WORDS.loopBound(words.length); at += WORDS.length()) {
      bits = bits.or(LongVector.fromArray(WORDS, words, at));
    }
    return (double) bits.reduceLanes(VectorOperators.OR);
  }
}
