-- Where Lorenz's equations take each of many starting points, by Euler's steps.
lorenz (in xs, ys : Array n Real, steps : Int, out ends : Array n (Real, Real, Real))
  ends = map (\(x, y) -> loopfor (1, steps, 1) advance (x, y, 25)) (pair (xs, ys));
  where
    advance (x, y, z) =
      (x + 0.05 * (y - x), y + 0.005 * (x * (28 - z) - y), z + 0.005 * (x * y - 8 / 3 * z));
