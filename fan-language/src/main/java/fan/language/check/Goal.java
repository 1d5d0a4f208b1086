package fan.language.check;

import java.util.List;

/** A typing question that plain unification cannot answer until more is known. */
interface Goal {

  /** Whether it is now settled, for better or worse: a goal reports its own errors. */
  boolean attempt(Solver solver);

  /** Takes the likeliest reading, when nothing else will tell. It is attempted again afterwards. */
  void guess();

  /** The types that it waits on. */
  List<OpenType> types();

  /** Goals with a lower number are guessed first. */
  int guessOrder();
}
