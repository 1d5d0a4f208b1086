-- The small divisors of some numbers: how many there are, and the sum of the squares of the odd ones.
divisors (in x : Array n Int, out count, total : Int)
  found = expand small (map abs x);
  count = length found;
  total = fold (+) 0 (map (\d -> d * d) (filter (\d -> d mod 2 == 1) found));
  where
    small v = filter (\d -> v mod d == 0) (map (+ 1) (iota 16));
