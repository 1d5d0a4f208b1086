package fan.language.print;

import static fan.language.print.RoundTripTest.assertPrintsBack;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.laws.Verdict;
import fan.language.source.Source;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import fan.language.tree.Skeleton;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the printer gives back of the user's text, before and after the tree is changed. */
class PrinterTest {
  private static Program check(Source source, Checker.Options options) {
    return Checker.check(source, options, (_, _) -> new Verdict.Unknown("")).orThrow();
  }

  private static Program changed(String text, UnaryOperator<Expr> change) {
    Program program = Checker.program(text);
    return program.withRoot((Expr.Let) everywhere(program.root(), change));
  }

  private static String printChanged(String text, UnaryOperator<Expr> change) {
    return assertPrintsBack(changed(text, change));
  }

  private static Expr everywhere(Expr term, UnaryOperator<Expr> change) {
    return change.apply(Trees.mapChildren(term, child -> everywhere(child, change)));
  }

  private static Expr sevenToEight(Expr node) {
    return node instanceof Expr.Literal literal && literal.bits() == 7
        ? Expr.Literal.ofInt(8, node.span())
        : node;
  }

  private static Expr delayed(Expr node) {
    return node instanceof Expr.Call map && map.skeleton() == Skeleton.MAP
        ? new Expr.Call(Skeleton.DELAY, List.of(map), map.type(), map.span())
        : node;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "map (* add k 1) x",
        "map (k -) (map (div 2) x)",
        "map (\\v -> v - 1) x",
        "map (max 0) (map (`min` k) x)",
        "map (`add` 1) (map (2 `add`) (map (add k) x))",
        "map add (pair (x, x))",
        "map (add3 k) (pair (x, x))",
        "reduce plus x + add (k, k) `add` plus2 (k, k)",
        "map (abs . (+ 1) . add k . (* (k + 1))) x",
        "map (reduce max . map abs . reverse) (copy 2 x)",
        "map (fold (+) (k + 1)) (copy 2 x)",
        "map (add . fst) (pair (pair (x, x), x))",
        "-x * (k + 1) + (2 - x) ^ 2",
        "max x 0 - min (k * k) x",
        "copy 2 x * 3 + copy 2 x",
        "reduce (+) (pair (x, x)) - -(k, k)",
        "(reduce max (pair (x, x)), (k, 1) < (k, 2))",
        "map (\\v -> real v * pi - -infinity) x",
        "(-9223372036854775808, 0xFFFFFFFFFFFFFFFF, -0.0, -(-k))",
        "let twice f = f . f in (twice (+ 1) k, twice not True)",
        "let (f, g) = ((+), abs) in f (g k) k",
        "let p = (k, k) in (add p, max p, (\\(a, b) -> a) p)",
        "let k = k + 1 in let k = k * k in k",
      })
  void shorthandsComeBack(String value) {
    String printed =
        assertPrintsBack(
            Checker.program(
                """
                add a b = a + b;
                add3 a b c = a + b + c;
                plus (a, b) = a + b;
                plus2 = plus;
                p (in x : Array n Int, k : Int, out r : Int)
                  t = (%s, 0);
                  r = k;
                """
                    .formatted(value)));
    assertThat(printed).contains(value.replace("add (k, k)", "add k k"));
  }

  @Test
  void whatTheEntryDoesNotUseStays() {
    String text =
        """
        extern slow : Scalar -> Scalar -> Scalar cost 40;
        twice v = v + v;
        -- Not used.
        spare a b = twice (max (a, b));
        assume commutative spare;

        other (in x : Real, out y : Real)
          y = twice x;
          where
            op a b = slow a b;
            assume associative op;

        p (in x : Array n Int, out y : Int, z : Real)
          y = twice (reduce op x);
          z = twice 1.5;
          idle v = v + y;
          where
            unread = op n 1;
            op a b = slow a b;
            assume associative op;  -- trust me
        """;
    assertThat(assertPrintsBack(Checker.program(text))).isEqualTo(text);
  }

  @Test
  void localFunctionsThatNothingUsesStay() {
    String text =
        """
        twice v = let third w = twice w div 3 in v + v;
        only v = v + 1;

        p (in x : Array n Int, out y : Int, z : Real)
          c = x[0];
          y = reduce (+) (map (\\v -> let idle w = only (w + v * c) in twice v + 7) x);
          z = let h = twice 1.5 in let f a = let g = (+ a) in a * h in h + h;
          plus = add 1;
          where
            add a b = a + b;
        """;
    String printed = printChanged(text, PrinterTest::sevenToEight);
    assertThat(printed).isEqualTo(Formatter.format(new Source("p.fan", text.replace("7", "8"))));
  }

  @Test
  void anUnusedFunctionWhoseVariableHasGoneBecomesAComment() {
    String text = "p (in k : Int, out r : Int)\n  r = 1 + (let a = k in let f v = v + a in a * 2);";
    assertThat(
            printChanged(
                text,
                node ->
                    node instanceof Expr.Let let && let.body() instanceof Expr.Operation
                        ? Expr.Literal.ofInt(8, let.body().span())
                        : node))
        .contains("r = 1 + 8;", "--   f v = v + a");
  }

  @Test
  void aChangedInstanceGetsItsOwnNameAndItsAssumptions() {
    String text =
        """
        f a b = a + b + 7;
        g v = f v v;
        assume commutative f;
        p (in x : Int, out y : Int, z : Real)
          y = g x;
          z = g 0.5;
        """;
    assertThat(Printer.print(changed(text, PrinterTest::sevenToEight)))
        .contains("f a b = a + b + 8;", "f2 a b = a + b + 7;", "g v = f v v;", "g2 v = f2 v v;")
        .contains("y = g x;", "z = g2 0.5;", "commutative f;", "commutative f2;");
  }

  @Test
  void anotherProgramKeepsTheFunctionThatItHad() {
    String text =
        """
        f v = v + 7;
        other (in x : Real, out y : Real) y = f x;
        p (in x : Int, out y : Int) y = f x;
        """;
    assertThat(printChanged(text, PrinterTest::sevenToEight))
        .startsWith("f v = v + 7;\nf2 v = v + 8;")
        .contains("y = f x;\n\np (")
        .endsWith("y = f2 x;\n");
  }

  @Test
  void theChosenProgramComesLastWithItsScalarSpeltOut() {
    String text =
        """
        first (in x : Array n Scalar, out y : Scalar) y = reduce (+) x;
        second (in x : Scalar, out y : Scalar) y = x;
        """;
    Program program = check(new Source("f", text), new Checker.Options("first", Type.Scalar.INT));
    assertThat(assertPrintsBack(program))
        .startsWith("second (in x : Scalar,")
        .contains("first (in x : Array n Int, out y : Int)");
  }

  @Test
  void aLiteralThatLostItsContextKeepsItsType() {
    String text = "p (in x : Real, out y : Bool) y = (if True then 3 else x) > 2;";
    UnaryOperator<Expr> choose = node -> node instanceof Expr.If e ? e.whenTrue() : node;
    assertThat(printChanged(text, choose)).contains("y = 3.0 > 2.0;");
    assertThat(Printer.print(changed(text.replace("Real", "Word"), choose)))
        .contains("y = word 3 > word 2;");
  }

  @Test
  void aNameThatWouldCaptureGivesWay() {
    Program program =
        Checker.program("p (in k : Int, out y : Array 2 Int) y = map (\\k -> k + 7) [1, 2];");
    Binder input = program.header().inputs().getFirst().binder();
    UnaryOperator<Expr> readInput =
        node ->
            node instanceof Expr.Literal e && e.bits() == 7
                ? new Expr.Variable(input, e.span())
                : node;
    assertThat(assertPrintsBack(program.withRoot((Expr.Let) everywhere(program.root(), readInput))))
        .contains("\\k2 -> k2 + k");
  }

  @Test
  void aBuiltInIsReachedWhateverHidesIt() {
    assertThat(
            printChanged(
                "p (in x : Array n Int, out y : Array n Int) delay = 1; y = map (+ delay) x;",
                PrinterTest::delayed))
        .contains("delay2 = 1;", "y = delay (map (+ delay2) x);");
    String hidden = "p (in delay : Array n Int, out y : Array n Int) y = map abs delay;";
    String printed = Printer.print(changed(hidden, PrinterTest::delayed));
    assertThat(Printer.print(Checker.program(printed)))
        .contains("delay2 = delay;", "(in delay :", "y = delay2 (map abs delay);");
  }

  @Test
  void importsAreWrittenOut(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("lib.fan"), "step v = v + 1; up v = step v; idle v = v;");
    String text =
        "-- Mine.\nimport \"lib.fan\";\nstep v = v * 2;\np (in x : Int, out y : Int) y = step (up x);";
    Program program =
        check(new Source(folder.resolve("main.fan").toString(), text), Checker.Options.DEFAULT);
    String printed = Printer.print(program);
    assertThat(printed)
        .startsWith("-- Mine.\nstep2 v = v + 1;\nup v = step2 v;\nstep v = v * 2;\n\np (");
    assertThat(Checker.program(printed).key()).isEqualTo(program.key());
  }

  @Test
  void longLinesAreBrokenAndLongChainsStayReadable() {
    String sum = IntStream.range(0, 300).mapToObj(i -> "x * " + i).collect(joining(" + "));
    String lets =
        IntStream.range(0, 900)
            .mapToObj(i -> "x = x + " + i)
            .collect(joining("; ", "let ", " in x"));
    String printed =
        assertPrintsBack(
            Checker.program("p (in x : Int, out y, z : Int) y = " + sum + "; z = " + lets));
    assertThat(printed.lines()).allMatch(line -> line.length() <= 101);
  }
}
