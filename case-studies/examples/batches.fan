-- The worst error in batches of readings, and the energy of each quarter of a signal.
batches (in errors : Array n (Array m Real), signal : Array n Real, out worst : Real, energy : Array 4 Real)
  worst = reduce max (map abs (join errors));
  energy = map (fold (+) 0) (split 4 (map (\v -> v * v) signal));
