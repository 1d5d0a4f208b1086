package fan.language.interpret;

import fan.language.data.Fault;
import fan.language.source.FanException;
import fan.language.tree.Expr;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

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
    if (!interpreter.allowsRagged()) {
      return meaning(arguments);
    }
    for (int i = 0; i < arguments.size(); i++) {
      if (!call.skeleton().takesRagged(i)) {
        Ragged.refuse(arguments.get(i), call.span());
      }
    }
    Value result = meaning(arguments);
    return call.skeleton() == Skeleton.HISTOGRAM ? Ragged.refuse(result, call.span()) : result;
  }

  private Value meaning(List<Value> arguments) {
    Value f = arguments.getFirst();
    Value last = arguments.getLast();
    Value.Array x = last instanceof Value.Array array ? array : Value.vector(List.of());
    List<Value> xs = x.elements();
    return switch (call.skeleton()) {
      case MAP, FARM -> arrays.make(x.sizes(), i -> inElement(x, i, () -> call(f, xs.get(i))));
      case PIPE -> arrays.make(x.sizes(), i -> inElement(x, i, () -> pipe(f, xs.get(i))));
      case DIVCON -> divcon(arguments, last, interpreter.allowsRagged());
      case MAP_INDEXED ->
          arrays.make(
              x.sizes(),
              i -> inElement(x, i, () -> call(f, Arrangements.indexOf(x.sizes(), i), xs.get(i))));
      case REDUCE -> reduce(f, x);
      case FOLD -> fold(f, arguments.get(1), x, 0);
      case SCAN_LEFT -> arrays.make(x.sizes(), scan(f, x, false)::get);
      case SCAN_RIGHT -> arrays.make(x.sizes(), scan(f, x, true).reversed()::get);
      case SCAN_FROM -> arrays.make(x.sizes(), scanFrom(f, arguments.get(1), x)::get);
      case EXPAND ->
          arrays.append(
              positions(x).mapToObj(i -> inElement(x, i, () -> call(f, xs.get(i)))).toList());
      case SCATTER -> arrays.scatter((Value.Array) f, xs);
      case FILTER -> filter(f, x);
      case HISTOGRAM -> histogram(f, arguments.get(1), arguments.get(2), x);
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
      case JOIN -> arrays.append(xs);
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
      case DELAY, USING_SEQ, USING_CHUNK, USING_THRESHOLD, USING_LARGEST_FIRST -> last;
    };
  }

  private Value call(Value function, Value... arguments) {
    Value result = interpreter.apply(function, List.of(arguments));
    boolean mayBeRagged =
        call.skeleton() == Skeleton.EXPAND || call.skeleton().role() == Skeleton.Role.LOOPING;
    return interpreter.allowsRagged() && !mayBeRagged ? Ragged.refuse(result, call.span()) : result;
  }

  private Value pipe(Value stages, Value element) {
    Value value = element;
    for (Value stage : stages instanceof Value.Tuple all ? all.components() : List.of(stages)) {
      value = call(stage, value);
    }
    return value;
  }

  /**
   * The functions are {@code trivial}, {@code solve}, {@code divide} and {@code combine}.
   *
   * @param nested whether it runs in the {@code divide} or the {@code combine} of another
   */
  private Value divcon(List<Value> functions, Value problem, boolean nested) {
    if (interpreter.ragged(nested, () -> call(functions.get(0), problem)).isTrue()) {
      return interpreter.ragged(nested, () -> call(functions.get(1), problem));
    }
    return interpreter.ragged(
        true,
        () -> {
          Value.Array parts = (Value.Array) interpreter.apply(functions.get(2), List.of(problem));
          Value results =
              arrays.make(
                  parts.sizes(),
                  i ->
                      interpreter.nested(
                          call.span(), () -> divcon(functions, parts.elements().get(i), nested)));
          return call(functions.get(3), results);
        });
  }

  private Value iota(List<Integer> sizes) {
    return arrays.make(sizes, i -> Arrangements.indexOf(sizes, i));
  }

  /** Does the work for the element at a row-major position, which an error then names. */
  private Value inElement(Value.Array array, int position, Supplier<Value> work) {
    try {
      return work.get();
    } catch (FanException e) {
      int width = array.sizes().getLast();
      throw e.inElement(
          call.span(),
          array.sizes().size() == 1
              ? List.of(position)
              : List.of(position / width, position % width));
    }
  }

  private static IntStream positions(Value.Array array) {
    return IntStream.range(0, array.count());
  }

  private Value combine(
      Value op, Value total, Value.Array array, int position, boolean totalOnTheRight) {
    Value element = array.elements().get(position);
    return inElement(
        array,
        position,
        () -> totalOnTheRight ? call(op, element, total) : call(op, total, element));
  }

  private Value reduce(Value op, Value.Array array) {
    if (array.count() == 0) {
      throw Fault.EMPTY_REDUCE.at(call.span());
    }
    return fold(op, array.elements().getFirst(), array, 1);
  }

  private Value fold(Value op, Value start, Value.Array array, int from) {
    Value total = start;
    for (int i = from; i < array.count(); i++) {
      total = combine(op, total, array, i, false);
    }
    return total;
  }

  private List<Value> scan(Value op, Value.Array array, boolean backward) {
    List<Value> totals = new ArrayList<>(array.count());
    for (int done = 0; done < array.count(); done++) {
      int i = backward ? array.count() - 1 - done : done;
      totals.add(
          done == 0 ? array.elements().get(i) : combine(op, totals.getLast(), array, i, backward));
    }
    return totals;
  }

  private List<Value> scanFrom(Value op, Value start, Value.Array array) {
    List<Value> totals = new ArrayList<>(array.count());
    for (int i = 0; i < array.count(); i++) {
      totals.add(combine(op, i == 0 ? start : totals.getLast(), array, i, false));
    }
    return totals;
  }

  private Value histogram(Value op, Value start, Value count, Value.Array entries) {
    List<Value> bins = new ArrayList<>(arrays.make(arrays.sizes(count), _ -> start).elements());
    for (int i = 0; i < entries.count(); i++) {
      Value entry = entries.elements().get(i);
      long bin = entry.component(0).bits();
      Supplier<Value> combined =
          () -> {
            if (bin < 0 || bin >= bins.size()) {
              throw Fault.BIN.at(call.span(), bin, bins.size());
            }
            return call(op, bins.get((int) bin), entry.component(1));
          };
      bins.set((int) bin, inElement(entries, i, combined));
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

  private Value filter(Value wanted, Value.Array array) {
    List<Value> xs = array.elements();
    List<Value> kept =
        positions(array)
            .filter(i -> inElement(array, i, () -> call(wanted, xs.get(i))).isTrue())
            .mapToObj(xs::get)
            .toList();
    return arrays.of(kept);
  }

  private Value loop(Value condition, boolean goOnWhen, Value step, Value start) {
    Value state = start;
    while (call(condition, state).isTrue() == goOnWhen) {
      state = call(step, state);
    }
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
