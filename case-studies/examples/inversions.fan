-- How many pairs of elements are out of order.
inversions (in x : Array n Real, out count : Int)
  count = reduce (+) (map# (\i v -> length (filter (< v) (slice (i, n) x))) x);
