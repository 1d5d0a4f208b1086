-- Cube roots, by Newton's method.
roots (in x : Array n Real, out y : Array n Real)
  y = map root x;
  where
    root v = loopwhile (\r -> abs (r * r * r - v) > 1e-12) (\r -> (2 * r + v / (r * r)) / 3) 1;
