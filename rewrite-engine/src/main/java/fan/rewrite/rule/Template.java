package fan.rewrite.rule;

import java.util.List;

/** A rule's left side, as the matcher reads it. */
public sealed interface Template {

  /**
   * A pattern variable, which stands for any term that reads no parameter of the lambdas in the
   * pattern. With {@code parameters}, as in {@code f a b}, the term may read those, and the
   * variable is the function of them. A variable that occurs twice stands for equal terms.
   */
  record Hole(String name, List<String> parameters) implements Template {
    public Hole {
      parameters = List.copyOf(parameters);
    }
  }

  /** A use of a parameter of a lambda in the pattern. */
  record Parameter(String name) implements Template {}

  /** A node with this {@link Label}, over children that match in turn. */
  record Node(Label label, List<Template> children) implements Template {
    public Node {
      children = List.copyOf(children);
    }
  }

  /** A function, whether it is written in place or named. */
  record Function(List<Takes> parameters, Template body) implements Template {
    public Function {
      parameters = List.copyOf(parameters);
    }
  }

  /** What a {@link Function} takes: a name, or else a tuple of components. */
  record Takes(String name, List<Takes> components) {
    public Takes {
      components = List.copyOf(components);
    }
  }
}
