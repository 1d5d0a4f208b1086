-- Each value as a share of the largest, and the sum of the squared shares.
shares v = map (\e -> e / reduce max v) v;

standardise (in x : Array n Real, out energy : Real)
  energy = reduce (+) (map (^ 2) (shares x));
