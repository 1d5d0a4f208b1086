package fan.plan;

import fan.language.tree.Binder;
import fan.language.tree.Pattern;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables of one inlined call or one {@code let}, inside those around it. */
final class Frame {
  private final @Nullable Frame outer;
  private final Map<Binder, Known> values = new HashMap<>(4);
  private final Map<Binder, Definitions.Lazy> definitions = new HashMap<>(4);

  Frame(@Nullable Frame outer) {
    this.outer = outer;
  }

  void bind(Binder variable, Known value) {
    values.put(variable, value);
  }

  void bind(Pattern pattern, Known value) {
    switch (pattern) {
      case Pattern.Name name -> bind(name.binder(), value);
      case Pattern.Wildcard _ -> {}
      case Pattern.Tuple tuple -> {
        for (int i = 0; i < tuple.components().size(); i++) {
          bind(tuple.components().get(i), ((Known.Group) value).components().get(i));
        }
      }
    }
  }

  void defer(Binder variable, Definitions.Lazy definition) {
    definitions.put(variable, definition);
  }

  /** The frame that binds or defines a variable; null if that is not in scope here. */
  @Nullable Frame ownerOf(Binder variable) {
    Frame frame = this;
    while (frame != null
        && !frame.values.containsKey(variable)
        && !frame.definitions.containsKey(variable)) {
      frame = frame.outer;
    }
    return frame;
  }

  /** Null for a definition of this frame that has to be forced. */
  @Nullable Known ownValue(Binder variable) {
    return values.get(variable);
  }

  Definitions.@Nullable Lazy ownDefinition(Binder variable) {
    return definitions.get(variable);
  }
}
