package fan.rewrite;

import fan.language.check.Checker;
import fan.language.laws.Laws;
import fan.language.laws.Prover;
import fan.language.source.Source;
import fan.language.tree.Program;
import fan.rewrite.file.RuleFile;
import fan.rewrite.rule.RuleSet;

/** A few rules and programs for the engine's tests, which cannot see the catalog. */
public final class Samples {
  public static final Laws LAWS = new Prover();

  public static final RuleSet RULES =
      rules(
          """
          rule SR-ARA "A scan and the reduce after it become one reduce"
            from reduce op2 (scanL op1 a)
            to   proj1 (reduce op3 (pair (a, a)))
            if   associative op1, associative op2, distributes op1 op2
            where
              op3 (a1, b1) (a2, b2) = (op2 a1 (op1 b1 a2), op1 b1 b2);

          rule AR-RA "A projection moves after a reduce"
            from reduce op1 (proj1 a)
            to   proj1 (reduce op2 a)
            both ways
            where
              op2 (a1, b1) (a2, b2) = (op1 a1 a2, op1 b1 b2);

          rule fuse "Two maps become one"
            from map f (map g a)
            to   map (f . g) a

          rule unsort "A reduce needs no sort"
            from reduce op (sort a)
            to   reduce op a
            if   associative op, commutative op
          """);

  public static final Rewriter REWRITER = new Rewriter(RULES, LAWS);

  public static final Program MSS =
      Checker.program(
          """
          mss (in x : Array n Int, out r : Int)
            y = scanL op2 (pair (x, x));
            s = proj1 y;
            r = reduce max s;
            where
              op2 (a1, b1) (a2, b2) = (max (a1 + b2) a2, b1 + b2);
          """);

  private Samples() {}

  public static RuleSet rules(String text) {
    return new RuleSet(RuleFile.read(new Source("test.rules", text)));
  }

  /** A program from {@code x}, an array of Ints, to {@code r}, of the type given. */
  public static Program program(String result, String body) {
    return Checker.program("p (in x : Array n Int, out r : " + result + ")\n  " + body);
  }
}
