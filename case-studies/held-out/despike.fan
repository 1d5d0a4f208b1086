-- The median of each reading and its two neighbours, and how much that changes in all.
despike (in x : Array n Real, out smooth : Array n Real, change : Real)
  smooth = map (\w -> max (min w[0] w[1]) (min (max w[0] w[1]) w[2])) (partClamp (1, 1) x);
  change = reduce (+) (abs (smooth - x));
