-- Jacobi's method for Poisson's equation with zero on the boundary, until no value moves by a millionth.
jacobi (in f : Array (n, m) Real, out u : Array (n, m) Real, sweeps : Int)
  (u, _, sweeps) = looprepeat (\(_, change, _) -> change < 1e-6) sweep (copy (n, m) 0, infinity, 0);
  where
    around w = w[0, 1] + w[2, 1] + w[1, 0] + w[1, 2];
    sweep (old, _, count) =
      let new = 0.25 * (f + map around (partFill 0 ((1, 1), (1, 1)) old))
      in (new, fold max 0 (abs (new - old)), count + 1);
