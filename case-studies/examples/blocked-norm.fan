-- A sum of magnitudes, and scaled values, each written for four processors.
blocked-norm (in x : Array n Real, out norm : Real, doubled : Array n Real)
  norm = reduce (+) (map (reduce (+)) (split 4 (map abs x)));
  doubled = join (map (map (* 2)) (split 4 x));
