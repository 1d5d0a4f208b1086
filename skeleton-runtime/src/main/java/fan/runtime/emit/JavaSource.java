package fan.runtime.emit;

import fan.plan.kernel.Site;
import java.lang.reflect.Method;
import java.util.List;

/**
 * A kernel as Java. The text has nothing of the user's in it but numbers.
 *
 * @param sites what the numbers in its failures stand for
 * @param details how many numbers a failure at each site comes with; -1 if the site is no check
 * @param registers how many of each type a worker needs
 * @param externs the Java methods that it calls, which its class loader must hand out
 */
public record JavaSource(
    String text, List<Site> sites, List<Integer> details, int registers, List<Method> externs) {
  /** The public class in the text, which is a task. */
  public static final String MAIN_CLASS = "Main";
}
