package fan.runtime.support;

import java.io.Serializable;
import java.util.List;

/**
 * One scalar position of an input or an output: a primitive array, and its sizes, if it has any.
 */
public record Slab(Object elements, List<Integer> shape) implements Serializable {}
