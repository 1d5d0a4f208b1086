-- The largest sum of a non-empty segment (paper, section 4.2). `op1` is not associative.
mss-alg1 (in x : Array n Int, out r : Int)
  s = scanL op1 x;
  r = reduce max s;
  where
    op1 a1 a2 = max (a1 + a2) a2;
