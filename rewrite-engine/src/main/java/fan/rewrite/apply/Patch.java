package fan.rewrite.apply;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Substitution;
import fan.rewrite.term.Place;
import fan.rewrite.term.Terms;
import java.util.List;
import java.util.Map;

/**
 * A finished term for one place, and the new bindings that it reads.
 *
 * @param definitions for the {@code where} of the program that the place is in
 * @param equations to stand, in this order, as near before the place as they can
 */
public record Patch(Place place, List<Binding> definitions, List<Binding> equations, Expr term) {

  /** Whether it makes an equation say {@code x = x}, because its name is now bound elsewhere. */
  boolean leavesNothing() {
    Binding binding = place.binding();
    return binding != null && Terms.spells(term, binding.pattern());
  }

  Patch rename(Map<Binder, Binder> names) {
    return new Patch(
        place,
        definitions.stream().map(binding -> rename(binding, names)).toList(),
        equations.stream().map(binding -> rename(binding, names)).toList(),
        Substitution.rename(term, names));
  }

  private static Binding rename(Binding binding, Map<Binder, Binder> names) {
    return new Binding(
        binding.kind(),
        binding.pattern().rename(binder -> names.getOrDefault(binder, binder)),
        Substitution.rename(binding.value(), names),
        binding.comments(),
        binding.span());
  }
}
