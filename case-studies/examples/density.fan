-- A Gaussian kernel density estimate of some samples, at each of some points.
density (in samples : Array n Real, points : Array m Real, h : Real, out d : Array m Real)
  d = map (\p -> reduce (+) (map (bump p) samples) / (real n * h * sqrt (2 * pi))) points;
  where
    bump p s = exp (-0.5 * ((p - s) / h) ^ 2);
