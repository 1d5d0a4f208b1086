package fan.plan.kernel;

import fan.language.tree.Binding;
import java.lang.reflect.Method;
import java.util.List;

/**
 * A whole program in the kernel form.
 *
 * <p>{@code main} takes each leaf of each input and gives each leaf of each output: a scalar as
 * itself, and an array as its buffer and its sizes, with an output's offset between the two.
 *
 * @param timed the equations that {@link Op#LAP} numbers
 * @param externs the methods that {@link Op#EXTERN} numbers
 */
public record Kernel(
    Routine main, List<Routine> procedures, List<Binding> timed, List<Method> externs) {}
