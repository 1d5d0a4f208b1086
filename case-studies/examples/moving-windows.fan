-- A moving sum of magnitudes, and a moving sum of exponentials.
moving-windows (in x : Array n Real, out activity, weight : Array n Real)
  activity = map (reduce (+)) (part (1, 1) (map abs x));
  weight = map (\w -> reduce (+) (map exp w)) (part (8, 8) x);
