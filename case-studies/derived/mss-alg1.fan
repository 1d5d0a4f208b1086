-- The largest sum of a non-empty segment (paper, section 4.2). `op1` is not associative.
mss-alg1 (in x : Array n Int, out r : Int)
  s = reduce op3 (pair (pair (x, x), pair (x, x)));
  r = proj1 (proj1 s);
  where
    op1Lifted (a1, b1) (a2, b2) = (max (a1 + b2) a2, b1 + b2);
    op3 (a1, b1) (a2, b2) = (op4 a1 (op1Lifted b1 a2), op1Lifted b1 b2);
    op4 (a1, b1) (a2, b2) = (max a1 a2, max b1 b2);
