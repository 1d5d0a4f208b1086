-- The largest sum of a non-empty segment, with an associative scan (paper, section 4.2).
mss-alg2 (in x : Array n Int, out r : Int)
  y = scanL op2 (pair (x, x));
  s = proj1 y;
  r = reduce max s;
  where
    op2 (a1, b1) (a2, b2) = (max (a1 + b2) a2, b1 + b2);
