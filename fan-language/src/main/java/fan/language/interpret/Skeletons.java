package fan.language.interpret;

import fan.language.data.Fault;
import fan.language.tree.Expr;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;

/** The meaning of each skeleton: always the left-to-right one, whatever its operator's laws. */
final class Skeletons {
  private final Interpreter interpreter;
  private final Expr.Call call;
  private final Arrangements arrays;

  Skeletons(Interpreter interpreter, Expr.Call call) {
    this.interpreter = interpreter;
    this.call = call;
    this.arrays = new Arrangements(interpreter, call.span());
  }

  Value apply(List<Value> arguments) {
    Value f = arguments.getFirst();
    Value last = arguments.getLast();
    Value.Array x = last instanceof Value.Array array ? array : Value.vector(List.of());
    List<Value> xs = x.elements();
    return switch (call.skeleton()) {
      case MAP -> arrays.make(x.sizes(), i -> call(f, xs.get(i)));
      case MAP_INDEXED ->
          arrays.make(x.sizes(), i -> call(f, Arrangements.indexOf(x.sizes(), i), xs.get(i)));
      case REDUCE -> reduce(f, xs);
      case FOLD -> fold(f, arguments.get(1), xs);
      case SCAN_LEFT -> arrays.make(x.sizes(), scan(f, xs, false)::get);
      case SCAN_RIGHT -> arrays.make(x.sizes(), scan(f, xs.reversed(), true).reversed()::get);
      case SCAN_FROM -> arrays.make(x.sizes(), scanFrom(f, arguments.get(1), xs)::get);
      case EXPAND -> arrays.append(xs.stream().map(each -> call(f, each)).toList());
      case SCATTER -> arrays.scatter((Value.Array) f, xs);
      case FILTER -> filter(f, xs);
      case HISTOGRAM -> histogram(f, arguments.get(1), arguments.get(2), xs);
      case SORT -> sort(xs, ((Type.Array) call.type()).element());
      case LOOP_WHILE -> loop(f, true, arguments.get(1), last);
      case LOOP_REPEAT -> loop(f, false, arguments.get(1), call(arguments.get(1), last));
      case LOOP_FOR -> loopFor(f, (_, state) -> call(arguments.get(1), state), last);
      case LOOP_FOR_INDEXED -> loopFor(f, (i, state) -> call(arguments.get(1), i, state), last);
      case APPEND -> arrays.append(arguments);
      case PAIR -> arrays.pair((Value.Tuple) last);
      case COPY -> arrays.make(arrays.sizes(f), _ -> last);
      case IOTA -> iota(arrays.sizes(last));
      case SPLIT -> arrays.split(f, x);
      case JOIN -> Value.vector(arrays.grid(x).elements());
      case PART -> arrays.part(f, x, Math::floorMod, null);
      case PART_CLAMP -> arrays.part(f, x, (at, size) -> Math.clamp(at, 0, size - 1), null);
      case PART_FILL -> arrays.part(arguments.get(1), x, (at, _) -> at, f);
      case REARRANGE ->
          arrays.make(x.sizes(), i -> arrays.at(x, call(f, Arrangements.indexOf(x.sizes(), i))));
      case TRANSPOSE -> arrays.transpose(x);
      case ROWS -> arrays.rows(x);
      case GRID -> arrays.grid(x);
      case REVERSE -> arrays.of(xs.reversed());
      case SLICE -> arrays.slice(f, x);
      case LENGTH -> new Value.Scalar(x.length());
      case DELAY -> last;
    };
  }

  private Value call(Value function, Value... arguments) {
    return interpreter.apply(function, List.of(arguments));
  }

  private Value iota(List<Integer> sizes) {
    return arrays.make(sizes, i -> Arrangements.indexOf(sizes, i));
  }

  private Value reduce(Value op, List<Value> elements) {
    if (elements.isEmpty()) {
      throw Fault.EMPTY_REDUCE.at(call.span());
    }
    return fold(op, elements.getFirst(), elements.subList(1, elements.size()));
  }

  private Value fold(Value op, Value start, List<Value> elements) {
    Value total = start;
    for (Value element : elements) {
      total = call(op, total, element);
    }
    return total;
  }

  private List<Value> scan(Value op, List<Value> elements, boolean totalOnTheRight) {
    List<Value> totals = new ArrayList<>(elements.size());
    for (Value element : elements) {
      if (totals.isEmpty()) {
        totals.add(element);
      } else {
        Value total = totals.getLast();
        totals.add(totalOnTheRight ? call(op, element, total) : call(op, total, element));
      }
    }
    return totals;
  }

  private List<Value> scanFrom(Value op, Value start, List<Value> elements) {
    List<Value> totals = new ArrayList<>(elements.size());
    for (Value element : elements) {
      totals.add(call(op, totals.isEmpty() ? start : totals.getLast(), element));
    }
    return totals;
  }

  private Value histogram(Value op, Value start, Value count, List<Value> entries) {
    List<Value> bins = new ArrayList<>(arrays.make(arrays.sizes(count), _ -> start).elements());
    for (Value entry : entries) {
      long bin = entry.component(0).bits();
      if (bin < 0 || bin >= bins.size()) {
        throw Fault.BIN.at(call.span(), bin, bins.size());
      }
      bins.set((int) bin, call(op, bins.get((int) bin), entry.component(1)));
    }
    return arrays.of(bins);
  }

  private Value sort(List<Value> elements, Type type) {
    return arrays.of(elements.stream().sorted((a, b) -> compare(type, a, b)).toList());
  }

  private static int compare(Type type, Value a, Value b) {
    if (!(type instanceof Type.Tuple(List<Type> components))) {
      return Operations.compare((Type.Scalar) type, a.bits(), b.bits());
    }
    int order = 0;
    for (int i = 0; i < components.size() && order == 0; i++) {
      order = compare(components.get(i), a.component(i), b.component(i));
    }
    return order;
  }

  private Value filter(Value wanted, List<Value> xs) {
    List<Value> kept = xs.stream().filter(each -> call(wanted, each).isTrue()).toList();
    interpreter.watcher.filtered(call, xs.size(), kept.size());
    return arrays.of(kept);
  }

  private Value loop(Value condition, boolean goOnWhen, Value step, Value start) {
    Value state = start;
    long trips = goOnWhen ? 0 : 1;
    for (; call(condition, state).isTrue() == goOnWhen; trips++) {
      state = call(step, state);
    }
    interpreter.watcher.looped(call, trips);
    return state;
  }

  private Value loopFor(Value range, BinaryOperator<Value> body, Value start) {
    long to = range.component(1).bits();
    long step = range.component(2).bits();
    if (step <= 0) {
      throw Fault.LOOP_STEP.at(call.span(), step);
    }
    Value state = start;
    for (long counter = range.component(0).bits(); counter <= to; counter += step) {
      state = body.apply(new Value.Scalar(counter), state);
      if (counter > Long.MAX_VALUE - step) {
        break;
      }
    }
    return state;
  }
}
