package fan.core.profile;

import fan.cost.profile.Activity;
import fan.cost.profile.Timeline;
import fan.cost.profile.Timeline.Use;
import java.io.OutputStream;
import java.util.Locale;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/**
 * Writes a profile in Chrome's trace event format, which Perfetto opens: a thread for each
 * processor, and a counter of the tasks in each state. An operation is written as a microsecond.
 */
public final class ChromeTrace {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .build();

  private final Profile profile;
  private final JsonGenerator json;

  private ChromeTrace(Profile profile, JsonGenerator json) {
    this.profile = profile;
    this.json = json;
  }

  public static void write(Profile profile, OutputStream out) {
    try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), out)) {
      ChromeTrace trace = new ChromeTrace(profile, json);
      json.writeStartObject().writeStringProperty("displayTimeUnit", "ns");
      json.writeArrayPropertyStart("traceEvents");
      trace.writeNames();
      profile.timeline().replay(trace.new Slices());
      trace.writeCounter();
      json.writeEndArray().writeEndObject();
    }
  }

  private void writeNames() {
    writeName("process_name", 0, profile.setting());
    for (int each = 0; each < profile.processors(); each++) {
      String role =
          switch (profile.kind()) {
            case GENERATOR -> each == 0 ? "generator" : "executor";
            case REAL -> "thread";
            case IDEAL, STEALING -> "processor";
          };
      writeName("thread_name", each, role + " " + each);
    }
  }

  private void writeName(String what, int processor, String name) {
    begin(what, "M", processor);
    json.writeObjectPropertyStart("args").writeStringProperty("name", name).writeEndObject();
    json.writeEndObject();
  }

  private final class Slices implements Timeline.Listener {
    @Override
    public void occupied(int processor, Use use, int equation, double from, double to) {
      String name = profile.equations().name(equation);
      String category = use.name().toLowerCase(Locale.ROOT);
      begin(use == Use.WORK ? name : name + ": " + category, "X", processor);
      json.writeStringProperty("cat", category);
      // Perfetto keeps whole nanoseconds, and drops a slice that rounding makes overlap the last.
      json.writeNumberProperty("ts", nanoseconds(from) / 1e3);
      json.writeNumberProperty("dur", (nanoseconds(to) - nanoseconds(from)) / 1e3);
      json.writeEndObject();
    }
  }

  private void writeCounter() {
    Activity activity = new Activity(profile.timeline(), profile.time(), profile.processors());
    for (int slice = 0; slice < Activity.SLICES; slice++) {
      begin("tasks", "C", 0);
      json.writeNumberProperty("ts", nanoseconds(profile.time() * slice / Activity.SLICES) / 1e3);
      json.writeObjectPropertyStart("args");
      for (Activity.State state : Activity.State.values()) {
        json.writeNumberProperty(
            state.name().toLowerCase(Locale.ROOT), activity.tasks(state, slice));
      }
      json.writeEndObject().writeEndObject();
    }
  }

  private void begin(String name, String phase, int processor) {
    json.writeStartObject().writeStringProperty("name", name).writeStringProperty("ph", phase);
    json.writeNumberProperty("pid", 1).writeNumberProperty("tid", processor + 1);
  }

  private double nanoseconds(double time) {
    return Math.rint(time * (profile.inSeconds() ? 1e9 : 1e3));
  }
}
