package fan.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import fan.core.workspace.Version;
import fan.core.workspace.Workspace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DocumentTest {
  private final Document document = new Document();

  @BeforeEach
  void open() {
    document.replace(Workspace.of("a.fan", "a"));
  }

  @Test
  void typingMakesOneVersionUntilSomethingBuildsOnIt() {
    document.edit("ab");
    document.edit("abc");
    document.settle();
    document.edit("abcd");

    assertThat(document.get().history().versions())
        .extracting(Version::text)
        .containsExactly("a", "abc", "abcd");
  }

  @Test
  void typingThroughAnOlderSiblingLeavesItAlone() {
    document.edit("ab");
    document.back();
    document.edit("ab");
    document.edit("abc");

    assertThat(document.get().history().versions())
        .extracting(Version::text)
        .containsExactly("a", "ab", "abc");
  }

  @Test
  void forwardReturnsAlongTheBranchThatWasLeft() {
    int first = document.add(new Version(0, "one", "b"));
    document.add(new Version(0, "two", "c"));
    document.goTo(first);

    document.back();
    document.forward();

    assertThat(document.get().text()).isEqualTo("b");
    assertThat(document.canGoForward().getValue()).isFalse();
  }
}
