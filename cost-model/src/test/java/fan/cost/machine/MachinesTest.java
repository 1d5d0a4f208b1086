package fan.cost.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.language.source.FanException;
import fan.language.source.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MachinesTest {
  private static Machine parse(String text) {
    return MachineFile.parse(new Source("m.toml", text));
  }

  @Test
  void everyMachineReadsBackFromItsFile() {
    for (String name : Machines.names()) {
      Machine machine = Machines.named(name);
      assertThat(parse(MachineFile.print(machine))).isEqualTo(machine);
    }
  }

  @Test
  void aFileNeedsOnlyWhatDiffers() {
    assertThat(parse("p = 64\nts = 1e3").parameters())
        .isEqualTo(Machines.PAPER.with("p", 64).with("ts", 1000).parameters());
    assertThat(parse("p = 4\nt_fork = 1e-6").model()).isEqualTo(Model.FORK_JOIN);
  }

  @Test
  void everyFaultInAFileHasItsPlace() {
    assertThatThrownBy(() -> parse("p = 0\n  tcpy = 1\nts = \"slow\""))
        .hasMessageContaining("m.toml:1:1: error: `p` must be a whole number")
        .hasMessageContaining("m.toml:2:3: error: a message-passing machine has no parameter")
        .hasMessageContaining("did you mean `tcopy`?")
        .hasMessageContaining("m.toml:3:1: error: `ts` must be a number");
    assertThatThrownBy(() -> parse("p = 8\nts = = 3")).hasMessageContaining("m.toml:2:");
    assertThatThrownBy(() -> parse("format = 2")).hasMessageContaining("m.toml:1:1");
    assertThatThrownBy(() -> parse("\nmodel = 3")).hasMessageContaining("m.toml:2:1");
  }

  @Test
  void badNamesAndValuesAreRefused() {
    assertThatThrownBy(() -> Machines.named("papre")).hasMessageContaining("did you mean `paper`");
    assertThatThrownBy(() -> Machines.PAPER.with("p", 2.5)).isInstanceOf(FanException.class);
    assertThatThrownBy(() -> Machines.PAPER.with("trips", -1)).isInstanceOf(FanException.class);
  }

  @Test
  void racingFirstUsesGetTheOneSavedEstimate(@TempDir Path folder) {
    LocalProfile profile = new LocalProfile(folder.resolve("new/local.toml"));
    List<Machine> seen = IntStream.range(0, 4).parallel().mapToObj(_ -> profile.machine()).toList();
    assertThat(seen).containsOnly(MachineFile.parse(Source.read(profile.file())));
    assertThat(seen.getFirst().description()).contains("quick estimate");
  }

  @Test
  void aFolderThatCannotBeWrittenStillGivesOneMachine(@TempDir Path folder) throws IOException {
    Path notAFolder = Files.createFile(folder.resolve("file"));
    LocalProfile profile = new LocalProfile(notAFolder.resolve("local.toml"));
    assertThat(profile.machine()).isEqualTo(profile.machine());
    assertThatThrownBy(() -> profile.save(Machines.PAPER))
        .hasMessageContaining("cannot be written");
  }
}
