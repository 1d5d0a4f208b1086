-- Where a signal is higher than both of its neighbours.
peaks (in x : Array n Real, out places : Array k Int)
  tops = map (\w -> w[1] > w[0] and w[1] > w[2]) (partClamp (1, 1) x);
  places = proj1 (filter snd (pair (iota n, tops)));
