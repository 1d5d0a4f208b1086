package fan.language.source;

/** A stretch of a source, in {@code char} offsets; {@code end} is excluded. */
public record Span(Source source, int start, int end) {

  public int line() {
    return source.lineOf(start);
  }

  public int column() {
    return source.columnOf(start);
  }

  public String text() {
    return source.text().substring(start, end);
  }

  /** The smallest span that covers this one and another of the same source. */
  public Span to(Span other) {
    return new Span(source, Math.min(start, other.start), Math.max(end, other.end));
  }

  public boolean contains(Span other) {
    return source.equals(other.source) && start <= other.start && other.end <= end;
  }

  @Override
  public String toString() {
    return source.name() + ":" + line() + ":" + column();
  }
}
