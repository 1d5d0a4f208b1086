package fan.language.check;

import fan.language.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names in scope: a frame that grows as it is read, inside outer ones. */
final class Environment {
  /** What a name stands for. */
  sealed interface Entry permits Local, Definition, Unusable {
    Span span();
  }

  /** A name that is known but may not be used, with the error to give. */
  record Unusable(String reason, Span span) implements Entry {}

  private record Slot(Entry entry, int position) {}

  private final @Nullable Environment outer;
  private final Map<String, Slot> slots;
  private final Map<String, Unusable> excuses;
  private final int visible;

  private Environment(
      @Nullable Environment outer,
      Map<String, Slot> slots,
      Map<String, Unusable> excuses,
      int visible) {
    this.outer = outer;
    this.slots = slots;
    this.excuses = excuses;
    this.visible = visible;
  }

  static Environment empty() {
    return new Environment(null, new HashMap<>(), new HashMap<>(), Integer.MAX_VALUE);
  }

  Environment inner() {
    return new Environment(this, new HashMap<>(), new HashMap<>(), Integer.MAX_VALUE);
  }

  /** This scope as it is now, for a function that will be typed later, when it is used. */
  Environment soFar() {
    return soFar(0);
  }

  /** The same, and so many names that are about to be defined. */
  Environment soFar(int more) {
    return new Environment(outer, slots, excuses, slots.size() + more);
  }

  /** Gives the entry that this frame has for the name already, if any; that one stays. */
  @Nullable Entry define(String name, Entry entry) {
    Slot earlier = slots.putIfAbsent(name, new Slot(entry, slots.size()));
    return earlier == null ? null : earlier.entry();
  }

  /** What to say of a name, should it be used where it means nothing at all. */
  void excuse(String name, Unusable why) {
    excuses.putIfAbsent(name, why);
  }

  @Nullable Entry findInFrame(String name) {
    Slot slot = slots.get(name);
    return slot != null && slot.position() < visible ? slot.entry() : null;
  }

  @Nullable Entry find(String name) {
    Entry entry = findInFrame(name);
    return entry != null || outer == null ? entry : outer.find(name);
  }

  @Nullable Unusable excuseFor(String name) {
    Unusable why = excuses.get(name);
    return why != null || outer == null ? why : outer.excuseFor(name);
  }

  List<String> names() {
    List<String> names = outer == null ? new ArrayList<>() : outer.names();
    slots.keySet().stream().filter(name -> findInFrame(name) != null).forEach(names::add);
    return names;
  }
}
