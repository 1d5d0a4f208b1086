package fan.core.data;

/** A value that its type cannot hold. The reader that catches it adds the place. */
final class BadValue extends Exception {
  private static final long serialVersionUID = 1L;

  private final String reason;

  BadValue(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  String reason() {
    return reason;
  }
}
