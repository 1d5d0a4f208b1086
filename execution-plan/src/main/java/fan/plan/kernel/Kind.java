package fan.plan.kernel;

import fan.language.tree.Type;

/** The types of the kernel form. */
public enum Kind {
  BOOL,
  /** 32 bits, for positions and sizes. */
  INDEX,
  /** An Int or a Word. */
  LONG,
  REAL,
  BOOLS,
  INDEXES,
  LONGS,
  REALS,
  /** A buffer that can hold anything but lanes. */
  HANDLES,
  /** A closure, a cell or another object of the runtime. */
  HANDLE,
  LONG_LANES,
  REAL_LANES,
  BYTE_LANES,
  LONG_MASK,
  REAL_MASK,
  BYTE_MASK;

  public static Kind of(Type.Scalar scalar) {
    return switch (scalar) {
      case INT, WORD -> LONG;
      case REAL -> REAL;
      case BOOL -> BOOL;
    };
  }

  /** The kind of a buffer of these. */
  public Kind buffer() {
    return switch (this) {
      case BOOL -> BOOLS;
      case INDEX -> INDEXES;
      case LONG -> LONGS;
      case REAL -> REALS;
      default -> HANDLES;
    };
  }

  public boolean isScalar() {
    return this == BOOL || this == REAL || isWhole();
  }

  public boolean isWhole() {
    return this == INDEX || this == LONG;
  }

  public boolean isMask() {
    return this == LONG_MASK || this == REAL_MASK || this == BYTE_MASK;
  }

  /** Whether it has a value for each lane. */
  public boolean isVector() {
    return isMask() || this == LONG_LANES || this == REAL_LANES || this == BYTE_LANES;
  }

  /** The kind of what comparing two of these gives. */
  public Kind truth() {
    return switch (this) {
      case LONG_LANES -> LONG_MASK;
      case REAL_LANES -> REAL_MASK;
      case BYTE_LANES -> BYTE_MASK;
      default -> BOOL;
    };
  }
}
