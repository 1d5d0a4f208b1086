package fan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One call of the command, made in this process, and what came of it. */
record Call(int status, String out, String err) {

  /** A string is cut into words at its spaces; a path is one word. */
  static Call fan(Object... line) {
    String[] arguments =
        Arrays.stream(line)
            .flatMap(part ->
                part instanceof String words
                    ? Stream.of(words.split(" "))
                    : Stream.of(part.toString()))
            .toArray(String[]::new);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = new FanCommand(new PrintWriter(out), new PrintWriter(err), arguments).execute();
    return new Call(status, out.toString(), err.toString());
  }

  /** Standard output, of a call that must have succeeded. */
  String text() {
    assertThat(status).as(err).isZero();
    return out;
  }

  JsonNode json() {
    return JsonMapper.shared().readTree(text());
  }

  /** Standard error, of a call that must have ended with this status and no stack trace. */
  String failure(int expectedStatus) {
    assertThat(status).as(err).isEqualTo(expectedStatus);
    assertThat(err).contains("error: ").doesNotContain("\tat ");
    return err;
  }
}
