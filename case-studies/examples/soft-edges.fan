-- Moving sums that do not wrap round: of magnitudes, of exponentials, and of cosines.
soft-edges (in x : Array n Real, out activity, weight, wave : Array n Real)
  activity = map (reduce (+)) (partClamp (1, 1) (map abs x));
  weight = map (\w -> reduce (+) (map exp w)) (partClamp (8, 8) x);
  wave = map (\w -> reduce (+) (map cos w)) (partFill 0 (8, 8) x);
