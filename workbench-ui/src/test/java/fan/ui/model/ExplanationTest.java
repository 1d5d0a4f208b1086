package fan.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import fan.core.workspace.Setup;
import fan.language.source.Source;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplanationTest {
  private static final String TEXT =
      """
      sum (in x : Array n Int, out r : Int)
        y = reverse x;
        r = reduce (+) y; -- the end
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x : Array | x : Array n Int
          y;        | y : Array n Int
          = reverse | y : Array n Int
          reduce    | reduce (+) y : Int / costs 1309
          +         | (+) : Int -> Int -> Int
          """)
  void tellsTheTypeAndTheCostOfTheNarrowestThing(String place, String told) {
    Engine engine = new Engine();
    Source source = new Source("sum.fan", TEXT);
    Setup setup = Setup.DEFAULT.withMachine("paper", null).withSize("n", 8000);
    Reading reading = engine.read(source).with(engine.cost(engine.program(source), setup));

    assertThat(String.join(" / ", Explanation.at(reading, TEXT.indexOf(place)))).startsWith(told);
    assertThat(Explanation.at(reading, TEXT.indexOf("the end"))).isEmpty();
  }
}
