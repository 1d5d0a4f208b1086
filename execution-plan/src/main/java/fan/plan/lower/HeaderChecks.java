package fan.plan.lower;

import fan.language.data.Fault;
import fan.language.size.Size;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Header;
import fan.language.tree.Type;
import fan.plan.Step;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Finds a header's sizes from its inputs or its outputs and checks them, as {@link Header} says.
 */
final class HeaderChecks {
  private final Lowering lowering;
  private final Builder builder;
  private final Step.Sizes step;
  private final Site overflow;
  private final Map<Binder, Atom> numbers = new HashMap<>();

  HeaderChecks(Lowering lowering, Step.Sizes step) {
    this.lowering = lowering;
    this.builder = lowering.builder;
    this.step = step;
    this.overflow = Site.of(Fault.OVERFLOW, step.origin().span());
    step.known().forEach((name, value) -> numbers.put(name, lowering.atomOf(value)));
  }

  List<Leaf> lower() {
    Header header = step.header();
    List<Atom> found = new ArrayList<>();
    for (Binder size : step.ofInputs() ? header.inputSizes() : header.outputSizes()) {
      List<Header.Extent> sources = header.sourcesOf(size);
      Atom value = solve(size, sources.getFirst());
      for (Header.Extent source : sources.reversed()) {
        value = builder.op(Op.SELECT, isHidden(source), value, solve(size, source));
      }
      found.add(builder.op(Op.MAX, value, Constant.whole(0)));
      numbers.put(size, found.getLast());
    }
    List<Header.Port> ports = step.ofInputs() ? header.inputs() : header.outputs();
    for (Header.Extent extent : Header.extents(ports)) {
      builder.when(
          builder.op(Op.NOT, isHidden(extent)), () -> check(extent, ports.get(extent.port())));
    }
    return Leaves.singles(found);
  }

  private Atom solve(Binder size, Header.Extent source) {
    Binder measured = Binder.generated("measured", Type.Scalar.INT, size.span());
    numbers.put(measured, measure(source));
    return evaluate(source.size().solve(size, Size.of(measured)));
  }

  private void check(Header.Extent extent, Header.Port port) {
    Span place = port.binder().span();
    Size declared = extent.size();
    Site site =
        new Site(
            place,
            n ->
                Fault.DECLARED_SIZE.at(
                    place,
                    port.name(),
                    n[0],
                    declared + (declared.constant().isPresent() ? "" : " = " + n[1])));
    List<Atom> both = List.of(measure(extent), evaluate(declared));
    builder.check(builder.op(Op.EQUAL, both.getFirst(), both.getLast()), site, both);
  }

  private Atom measure(Header.Extent extent) {
    return builder.convert(Kind.LONG, sizesAround(extent).get(extent.axis()));
  }

  private Atom isHidden(Header.Extent extent) {
    return lowering.leaves.anyZero(sizesAround(extent).subList(0, extent.axis()));
  }

  private List<Atom> sizesAround(Header.Extent extent) {
    List<Value> port = step.ports().get(extent.port());
    return lowering.leaves.visible(
        lowering.leavesOf(port).get(extent.leaf()).sizes(), Form.of(port).get(extent.leaf()));
  }

  private Atom evaluate(Size size) {
    return evaluate(builder, size, numbers, overflow);
  }

  static Atom evaluate(Builder builder, Size size, Map<Binder, Atom> numbers, Site overflow) {
    Atom sum = Constant.whole(0);
    for (Size.Summand summand : size.summands()) {
      boolean fits = summand.coefficient().bitLength() < Long.SIZE;
      builder.check(Constant.truth(fits), overflow, List.of());
      Atom product = Constant.whole(summand.coefficient().longValue());
      for (Size.Atom factor : summand.factors()) {
        Atom value =
            switch (factor) {
              case Size.Variable(Binder name) -> Objects.requireNonNull(numbers.get(name));
              case Size.Quotient(Size dividend, Size divisor) ->
                  builder.op(
                      Op.QUOTIENT,
                      evaluate(builder, dividend, numbers, overflow),
                      evaluate(builder, divisor, numbers, overflow));
            };
        product = builder.op(Op.MULTIPLY_EXACT, Kind.LONG, List.of(product, value), overflow);
      }
      sum = builder.op(Op.ADD_EXACT, Kind.LONG, List.of(sum, product), overflow);
    }
    return sum;
  }
}
