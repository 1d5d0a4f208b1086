-- Floyd and Warshall's shortest paths.
fw (in g : Array (n, n) Int, out d : Array (n, n) Int)
  d = loopfor# (0, n - 1, 1) (\k m -> map# (\(i, j) v -> min v (m[i, k] + m[k, j])) m) g
