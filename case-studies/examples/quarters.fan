-- The largest magnitude among the readings of four quarters.
quarters (in x : Array (4 * n) Real, out peak : Real)
  peak = reduce max (map abs x);
