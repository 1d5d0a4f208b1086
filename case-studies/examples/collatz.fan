-- How many steps each number's Collatz sequence takes, as a share of a limit. The work is uneven.
collatz (in n : Int, out shares : Array n Real)
  steps = map (\k -> snd (loopwhile (\(v, _) -> v > 1) next (k, 0))) (iota n);
  shares = map (\s -> real s / 1000) steps;
  where
    next (v, s) = (if v mod 2 == 0 then v div 2 else 3 * v + 1, s + 1);
