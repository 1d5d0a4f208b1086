package fan.cost;

import fan.cost.formula.Quantity;
import fan.cost.formula.Symbol;
import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.interpret.Interpreter;
import fan.language.source.FanException;
import fan.language.source.Span;
import fan.language.tree.Expr;
import fan.language.tree.Header;
import fan.language.tree.Program;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;

/**
 * Counts loops' trips, filters' yields, sizes that depend on data and recursions' calls by
 * interpreting a program on its inputs, thinned out until that is quick. A loop around whole arrays
 * may take other trips on fewer elements, so it is counted in a compiled run on all of them. A
 * prediction never does this; a measurement, which runs the program anyway, does.
 */
public final class Sampling {
  private static final long FUEL = 3_000_000;
  private static final int MOST_ELEMENTS = 1 << 14;
  private static final int FEWEST_ELEMENTS = 16;
  private static final int THINNING = 8;

  private Sampling() {}

  /**
   * A value for each of them that the model would otherwise take. The sample gives none if the
   * program does not end on it, or cannot run on fewer elements.
   *
   * @param wholeRun runs the program on all its inputs, and tells of its outermost loops' trips
   */
  public static SortedMap<String, Double> observe(
      CostModel model,
      Program program,
      List<Data> inputs,
      Consumer<ObjLongConsumer<Span>> wholeRun) {
    Unknowns unknowns = model.unknownsOf(program);
    List<Symbol> open =
        model.estimate(program).taken().stream()
            .map(Estimate.Value::symbol)
            .filter(
                each ->
                    each.kind() == Symbol.Kind.TRIPS
                        || each.kind() == Symbol.Kind.YIELD
                        || unknowns.countable().containsValue(each))
            .toList();
    Counter whole = new Counter(unknowns);
    if (open.stream().anyMatch(each -> each.kind() == Symbol.Kind.TRIPS)) {
      wholeRun.accept(whole::looped);
    }
    SortedMap<String, Double> counted = whole.meansOf(open);
    List<Symbol> left = open.stream().filter(each -> !counted.containsKey(each.name())).toList();
    counted.putAll(sampled(model, unknowns, program, inputs, left));
    return counted;
  }

  private static SortedMap<String, Double> sampled(
      CostModel model, Unknowns unknowns, Program program, List<Data> inputs, List<Symbol> open) {
    double largest = model.sizes().values().values().stream().reduce(0.0, Math::max);
    double root = 1.0 / unknowns.highestRank();
    double longest = Math.min(Math.max(largest, FEWEST_ELEMENTS), Math.pow(MOST_ELEMENTS, root));
    for (;
        longest >= Math.pow(FEWEST_ELEMENTS, root) && !open.isEmpty();
        longest /= Math.pow(THINNING, root)) {
      Counter counter = new Counter(unknowns);
      try {
        new Interpreter(FUEL, counter)
            .outputsOf(program, thinned(unknowns, program, inputs, (int) longest));
        return counter.meansOf(open);
      } catch (Interpreter.OutOfFuel _) {
        // Fewer elements may do.
      } catch (FanException _) {
        break;
      }
    }
    return new TreeMap<>();
  }

  /** Equal sizes stay equal, as each is cut to the same length. */
  private static List<Data> thinned(
      Unknowns unknowns, Program program, List<Data> inputs, int longest) {
    List<Data> thinned = new ArrayList<>();
    for (Header.Port port : program.header().inputs()) {
      Data whole = inputs.get(thinned.size());
      boolean isSize = port.type() == Type.Scalar.INT && unknowns.isSize(port.name());
      List<Tensor> leaves =
          whole.leaves().stream()
              .map(leaf -> isSize ? capped(leaf, longest) : thinned(leaf, longest))
              .toList();
      thinned.add(new Data(whole.type(), leaves));
    }
    return thinned;
  }

  private static Tensor capped(Tensor size, int longest) {
    return new Tensor(size.scalar(), List.of(), new long[] {Math.min(size.bits(0), longest)});
  }

  /** Evenly spaced elements along each axis. */
  private static Tensor thinned(Tensor whole, int longest) {
    List<Integer> shape = whole.shape().stream().map(size -> Math.min(size, longest)).toList();
    Tensor sample = Tensor.allocate(whole.scalar(), shape);
    for (int at = 0; at < sample.count(); at++) {
      long source = 0;
      long stride = 1;
      int rest = at;
      for (int axis = shape.size() - 1; axis >= 0; axis--) {
        long size = whole.shape().get(axis);
        source += stride * (rest % shape.get(axis) * size / shape.get(axis));
        stride *= size;
        rest /= shape.get(axis);
      }
      sample.setBits(at, whole.bits((int) source));
    }
    return sample;
  }

  private static final class Counter implements Interpreter.Watcher {
    private record Ratio(double above, double below) {
      Ratio plus(Ratio other) {
        return new Ratio(above + other.above, below + other.below);
      }
    }

    private final Unknowns unknowns;
    private final Map<Symbol, Ratio> ratios = new TreeMap<>();

    Counter(Unknowns unknowns) {
      this.unknowns = unknowns;
    }

    @Override
    public void filtered(Expr.Call filter, int seen, int kept) {
      add(unknowns.yieldOf(filter.span()), new Ratio(kept, seen));
    }

    @Override
    public void looped(Expr.Call loop, long trips) {
      looped(loop.span(), trips);
    }

    void looped(Span loop, long trips) {
      add(unknowns.trips(loop), new Ratio((double) trips, 1));
    }

    @Override
    public void made(Expr.Call skeleton, int elements) {
      add(skeleton.span(), Symbol.Kind.SIZE, new Ratio(elements, 1));
    }

    @Override
    public void entered(Expr.Lambda function, boolean fromItself) {
      add(function.span(), Symbol.Kind.TRIPS, new Ratio(1, fromItself ? 0 : 1));
    }

    @Override
    public void metProblem(Expr.Call divcon, boolean isPart) {
      add(divcon.span(), Symbol.Kind.TRIPS, new Ratio(1, isPart ? 0 : 1));
    }

    private void add(Span place, Symbol.Kind kind, Ratio ratio) {
      Symbol name = unknowns.countable().get(place);
      if (name != null && name.kind() == kind) {
        ratios.merge(name, ratio, Ratio::plus);
      }
    }

    private void add(Quantity name, Ratio ratio) {
      ratios.merge(name.symbols().firstKey(), ratio, Ratio::plus);
    }

    SortedMap<String, Double> meansOf(List<Symbol> wanted) {
      SortedMap<String, Double> means = new TreeMap<>();
      ratios.forEach(
          (symbol, ratio) -> {
            // A function that recurs through another one is never seen to call itself.
            boolean unseen = symbol.name().startsWith("calls_") && ratio.above() == ratio.below();
            if (wanted.contains(symbol) && ratio.below() > 0 && !unseen) {
              means.put(symbol.name(), ratio.above() / ratio.below());
            }
          });
      return means;
    }
  }
}
