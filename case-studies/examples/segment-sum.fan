-- The largest sum of a segment, in the two steps that SAR-ARA takes at once.
segment-sum (in x : Array n Int, out r : Int)
  ending = scanL extend (pair (x, x));
  r = reduce max (proj1 ending);
  where
    extend (a1, b1) (a2, b2) = (max (a1 + b2) a2, b1 + b2);
