package fan.cli.report;

import java.io.PrintWriter;
import java.util.function.DoubleConsumer;

/** A bar for long work, drawn only on a terminal and wiped when the work ends. */
public final class Progress implements DoubleConsumer, AutoCloseable {
  private static final int WIDTH = 30;

  private final PrintWriter err;
  private final String task;

  public Progress(PrintWriter err, String task) {
    this.err = err;
    this.task = task;
    accept(0);
  }

  @Override
  public void accept(double share) {
    int done = (int) Math.round(share * WIDTH);
    draw(task + " [" + "#".repeat(done) + " ".repeat(WIDTH - done) + "]");
  }

  @Override
  public void close() {
    draw(" ".repeat(task.length() + WIDTH + 3));
  }

  private void draw(String line) {
    if (Terminal.showsErrors()) {
      err.print(line + "\r");
      err.flush();
    }
  }
}
