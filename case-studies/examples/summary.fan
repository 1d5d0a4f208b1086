-- Uses one figure from each of two general summaries.
summary (in x, y : Array n Real, out top, lowest, spread : Real)
  top = proj1 (reduce (\(a, b) (c, d) -> (max a c, max b d)) (pair (x, y)));
  lowest = proj2 (reduce (\(hi, lo) (h, l) -> (max hi h, min lo l)) (pair (y, y)));
  spread = reduce (+) (proj1 (map (\v -> (v * v, exp v)) x));
