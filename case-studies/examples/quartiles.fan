-- The quartiles of a sample, and its sum, taken from the largest value down.
quartiles (in x : Array n Real, out lower, upper, total : Real)
  lower = (sort x)[n div 4];
  upper = (sort x)[3 * n div 4];
  total = reduce (+) (reverse (sort x));
