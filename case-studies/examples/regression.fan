-- The least-squares line through some points, and the share of the variance that it explains.
regression (in x, y : Array n Real, out slope, intercept, explained : Real)
  mx = reduce (+) x / real n;
  my = reduce (+) y / real n;
  sxx = reduce (+) (map (\u -> (u - mx) ^ 2) x);
  syy = reduce (+) (map (\v -> (v - my) ^ 2) y);
  sxy = reduce (+) (map (\(u, v) -> (u - mx) * (v - my)) (pair (x, y)));
  slope = sxy / sxx;
  intercept = my - slope * mx;
  explained = slope * sxy / syy;
