package fan.rewrite.rule;

import java.util.List;

/** A rule that has another one's name and description, and matches where that one does. */
public interface ForwardingRule extends Rule {
  Rule rule();

  @Override
  default String name() {
    return rule().name();
  }

  @Override
  default String family() {
    return rule().family();
  }

  @Override
  default String purpose() {
    return rule().purpose();
  }

  @Override
  default Boxes boxes() {
    return rule().boxes();
  }

  @Override
  default List<Template> patterns() {
    return rule().patterns();
  }
}
