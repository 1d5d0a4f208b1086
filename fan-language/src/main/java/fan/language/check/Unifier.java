package fan.language.check;

import fan.language.source.FanException;
import java.util.ArrayList;
import java.util.List;

/** Makes two types equal, wholly or not at all. */
final class Unifier {
  private record Change(Unknown unknown, Kind before) {}

  private static final int MOST_PARTS = 100_000;

  private final List<Change> trail = new ArrayList<>();
  private int partsSeen;

  private Unifier() {}

  /** Solves unknowns so that the two agree. If they cannot, nothing changes. */
  static boolean unify(OpenType first, OpenType second) {
    Unifier attempt = new Unifier();
    if (!attempt.match(first, second)) {
      attempt.undo();
      return false;
    }
    attempt.trail.forEach(change -> change.unknown().changed());
    return true;
  }

  static boolean couldUnify(OpenType first, OpenType second) {
    Unifier attempt = new Unifier();
    boolean fits = attempt.match(first, second);
    attempt.undo();
    return fits;
  }

  private void undo() {
    trail.reversed().forEach(change -> change.unknown().set(change.before(), null));
  }

  private boolean match(OpenType first, OpenType second) {
    OpenType a = first.known();
    OpenType b = second.known();
    if (a instanceof Unknown left && b instanceof Unknown right) {
      return left.equals(right) || merge(left, right);
    }
    if (a instanceof Unknown unknown) {
      return solve(unknown, b);
    }
    if (b instanceof Unknown unknown) {
      return solve(unknown, a);
    }
    List<OpenType> left = a.parts();
    List<OpenType> right = b.parts();
    if (Form.of(a) != Form.of(b) || left.size() != right.size()) {
      return false;
    }
    for (int i = 0; i < left.size(); i++) {
      if (!match(left.get(i), right.get(i))) {
        return false;
      }
    }
    return true;
  }

  private boolean merge(Unknown first, Unknown second) {
    Kind both = first.kind().and(second.kind());
    if (both.forms().isEmpty()) {
      return false;
    }
    // The heavier unknown stands for both, so that chains stay short along a run of equations.
    Unknown kept = first.weight() >= second.weight() ? first : second;
    Unknown merged = kept.equals(first) ? second : first;
    kept.addWeight(merged.weight());
    trail.add(new Change(merged, merged.kind()));
    merged.set(both, kept);
    if (!both.equals(kept.kind())) {
      var only = both.onlyScalar();
      trail.add(new Change(kept, kept.kind()));
      kept.set(both, only == null ? null : new OpenType.Scalar(only));
    }
    return true;
  }

  private boolean solve(Unknown unknown, OpenType type) {
    Kind kind = unknown.kind();
    partsSeen = 0;
    if (!kind.allows(Form.of(type)) || occurs(unknown, type)) {
      return false;
    }
    trail.add(new Change(unknown, kind));
    unknown.set(kind, type);
    if (!(type instanceof OpenType.Tuple tuple)) {
      return true;
    }
    return switch (kind.tuples()) {
      case ANY -> true;
      case DATA -> tuple.components().stream().allMatch(each -> match(each, Unknown.data()));
      case TWO_INTS -> match(tuple, OpenType.Tuple.INDEX_PAIR);
    };
  }

  private boolean occurs(Unknown unknown, OpenType type) {
    // Tuples of tuples can double a type in each line.
    if (++partsSeen > MOST_PARTS) {
      throw new FanException(
          null, "a value's type has over 100,000 parts; use arrays in place of tuples of tuples");
    }
    OpenType known = type.known();
    return unknown.equals(known) || known.parts().stream().anyMatch(part -> occurs(unknown, part));
  }
}
