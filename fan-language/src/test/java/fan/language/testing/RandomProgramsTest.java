package fan.language.testing;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.tree.Expr;
import fan.language.tree.Skeleton;
import fan.language.tree.Trees;
import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RandomProgramsTest {
  private static final int PROGRAMS = Integer.getInteger("programs", 300);

  @Test
  void programsUseEverySkeletonAndMostGiveAnAnswer() {
    Set<Skeleton> used = EnumSet.noneOf(Skeleton.class);
    int answered = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
      RandomPrograms.Sample sample = RandomPrograms.generate(seed);
      Trees.forEach(
          sample.program().root(),
          node -> {
            if (node instanceof Expr.Call call) {
              used.add(call.skeleton());
            }
          });
      answered += sample.answer().isPresent() ? 1 : 0;
    }

    assertThat(used).containsExactly(Skeleton.values());
    assertThat(answered).isBetween(PROGRAMS * 3 / 4, PROGRAMS - 1);
  }

  @Test
  void aSeedAlwaysGivesTheSameSample() {
    assertThat(RandomPrograms.generate(7)).hasToString(RandomPrograms.generate(7).toString());
  }
}
