package fan.runtime.support;

import org.jspecify.annotations.Nullable;

/** A failed check in generated code. Only a run in the written order says which, and why. */
public final class Failure extends ArithmeticException {
  private static final long serialVersionUID = 1L;

  /** The number of the check's site, or -1. */
  public final int site;

  public final long[] details;

  /** What an operation threw, if it was not a check that failed. */
  public final @Nullable ArithmeticException thrown;

  public Failure() {
    this(-1, null);
  }

  public Failure(int site, @Nullable ArithmeticException thrown, long... details) {
    this.site = site;
    this.thrown = thrown;
    this.details = details;
  }

  /** A guard may trip once in every block, and nobody reads the trace. */
  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized")
  public Throwable fillInStackTrace() {
    return this;
  }
}
