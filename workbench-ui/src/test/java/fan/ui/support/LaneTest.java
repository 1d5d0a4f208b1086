package fan.ui.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;

class LaneTest {
  @Test
  void onlyTheLatestWorkIsHeardAndItRunsOffTheFxThread() throws Exception {
    FxToolkit.registerPrimaryStage();
    List<Object> heard = new CopyOnWriteArrayList<>();
    Lane lane = new Lane("test", heard::add);
    CompletableFuture<String> begun = new CompletableFuture<>();
    CompletableFuture<String> slow = new CompletableFuture<>();
    CompletableFuture<Boolean> onFxThread = new CompletableFuture<>();

    FxToolkit.setupFixture(() -> lane.start(() -> begun.complete("") + slow.get(), heard::add));
    begun.get(30, TimeUnit.SECONDS);
    FxToolkit.setupFixture(() -> {
      lane.start(() -> "queued", heard::add);
      lane.start(Platform::isFxApplicationThread, onFxThread::complete);
    });
    slow.complete("stale");

    assertThat(onFxThread.get(30, TimeUnit.SECONDS)).isFalse();
    assertThat(heard).isEmpty();
  }
}
