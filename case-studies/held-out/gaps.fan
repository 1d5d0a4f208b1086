-- The longest wait between two events that matter, and the mean one.
gaps (in waits, sizes : Array n Real, out longest, mean : Real)
  times = proj1 (filter (\(_, size) -> size > 0.6) (pair (scanL (+) waits, sizes)));
  between = map (\w -> w[1] - w[0]) (partClamp (1, 0) times);
  longest = fold max 0 between;
  mean = fold (+) 0 between / real (max 1 (length times - 1));
