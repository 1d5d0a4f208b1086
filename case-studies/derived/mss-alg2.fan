-- The largest sum of a non-empty segment, with an associative scan (paper, section 4.2).
mss-alg2 (in x : Array n Int, out r : Int)
  s = reduce op3 (pair (pair (x, x), pair (x, x)));
  r = proj1 (proj1 s);
  where
    op2 (a1, b1) (a2, b2) = (max (a1 + b2) a2, b1 + b2);
    op3 (a1, b1) (a2, b2) = (op4 a1 (op2 b1 a2), op2 b1 b2);
    op4 (a1, b1) (a2, b2) = (max a1 a2, max b1 b2);
