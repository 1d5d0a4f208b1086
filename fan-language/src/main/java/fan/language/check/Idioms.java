package fan.language.check;

/** How FAN says what a newcomer is likely to write as in Haskell, NumPy or C. */
final class Idioms {
  private Idioms() {}

  /** The end of a message about a name that is not defined; empty if it is no such name. */
  static String insteadOf(String name) {
    String idiom =
        switch (name) {
          case "sum" -> "fold (+) 0 x";
          case "product", "prod" -> "fold (*) 1 x";
          case "maximum", "amax" -> "reduce max x";
          case "minimum", "amin" -> "reduce min x";
          case "argmax" -> "snd (reduce max (pair (x, iota (length x))))";
          case "argmin" -> "snd (reduce min (pair (x, iota (length x))))";
          case "all" -> "fold (and) True (map p x)";
          case "any" -> "fold (or) False (map p x)";
          case "foldl", "foldl'", "foldLeft" -> "fold op z x";
          case "foldl1" -> "reduce op x";
          case "foldr", "foldRight" -> "fold (\\acc v -> op v acc) z (reverse x)";
          case "scan", "scanl1", "accumulate" -> "scanL op x";
          case "scanr1" -> "scanR op x";
          case "cumsum" -> "scanL (+) x";
          case "zip", "zip3" -> "pair (x, y)";
          case "zipWith", "map2" -> "map f (pair (x, y))";
          case "unzip" -> "(proj1 x, proj2 x)";
          case "enumerate", "imap", "mapi" -> "map# (\\i v -> ...) x";
          case "concatMap", "flatMap" -> "expand f x";
          case "concat", "flatten" -> "join x";
          case "replicate", "zeros", "ones" -> "copy n v";
          case "range", "arange" -> "iota n";
          case "len", "size" -> "length x";
          case "head" -> "x[0]";
          case "last" -> "x[length x - 1]";
          case "tail", "init", "take", "drop" -> "slice (from, to) x";
          case "fromIntegral", "float", "toReal" -> "real k";
          case "xor" -> "bxor a b";
          case "ln" -> "log x";
          default -> "";
        };
    return idiom.isEmpty() ? "" : "; define it, or write `" + idiom + "`";
  }

  /** The end of a message about a skeleton, in backquotes, whose arguments may be out of order. */
  static String formOf(String callee) {
    String name = callee.replace("`", "");
    String arguments =
        switch (name) {
          case "map", "map#", "farm", "expand", "rearrange" -> "f x";
          case "filter" -> "p x";
          case "reduce", "scanL", "scanR" -> "op x";
          case "fold", "scanFrom" -> "op start x";
          case "histogram" -> "op start bins x";
          case "loopwhile", "looprepeat" -> "condition f x";
          case "loopfor", "loopfor#" -> "(from, to, step) f x";
          case "slice" -> "(from, to) x";
          case "part", "partClamp" -> "(before, after) x";
          case "partFill" -> "v (before, after) x";
          case "split" -> "blocks x";
          case "scatter" -> "base updates";
          case "copy" -> "n v";
          case "divcon" -> "trivial solve divide combine x";
          case "pipe" -> "(f, g) x";
          case "pair" -> "(x, y)";
          default -> "";
        };
    return arguments.isEmpty() ? "" : "; the skeleton reads `" + name + " " + arguments + "`";
  }
}
