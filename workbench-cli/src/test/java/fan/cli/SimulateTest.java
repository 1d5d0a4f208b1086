package fan.cli;

import static fan.cli.Call.fan;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SimulateTest {
  @TempDir Path folder;
  private Path peak;

  @BeforeEach
  void writeProgram() throws IOException {
    peak =
        Files.writeString(
            folder.resolve("peak.fan"),
            "peak (in x : Array n Int, out r : Int)\n  s = scanL (+) x;\n  r = reduce max s;\n");
  }

  @Test
  void aRuleRemovesARoundOfMessagesInEachPhaseOfTheButterfly() throws IOException {
    Path script = Files.writeString(folder.resolve("peak.script"), "SR-ARA\n");
    JsonNode steps =
        fan("simulate", peak, "--machine paper --size n=8000 --json --script", script)
            .json()
            .get("steps");
    assertThat(steps.findValuesAsString("time")).containsExactly("3621", "3321");
    assertThat(steps.findValuesAsString("rounds")).containsExactly("6", "3");
  }

  @Test
  void aRealRunGivesAPageAndATrace() throws IOException {
    Path page = folder.resolve("run.html");
    Path trace = folder.resolve("run.json");
    JsonNode run =
        fan(
                "simulate",
                peak,
                "--real --threads 2 --size n=4e5 --json --report",
                page,
                "--trace",
                trace)
            .json();
    assertThat(run.get("tasks").asInt()).isGreaterThan(10);
    assertThat(run.get("equations").findValuesAsString("name")).containsExactly("s", "r");
    assertThat(page).content().contains("a real run", "Activity", "href='#equation-1'");
    assertThat(JsonMapper.shared().readTree(trace).findValuesAsString("name"))
        .contains("thread 1", "s", "r");
  }

  @Test
  void wrongCallsSayWhatToDo() {
    assertThat(fan("simulate", peak, "--threads 4").failure(2)).contains("--set p=");
    assertThat(fan("simulate", peak, "--real --eager").failure(2)).contains("--eager is for");
    assertThat(fan("simulate", peak, "--report peak.fan").failure(2)).contains(".html");
    assertThat(fan("simulate", peak, "--machine paper --size n=8 --set p=1e9").failure(1))
        .contains("--ideal");
  }
}
