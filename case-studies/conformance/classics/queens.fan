-- Breadth-first n-queens: the boards grow by a column on each trip.
queens (in n : Int, out count : Int)
  count = length (loopfor (1, n, 1) (expand extend) [[]])
  where
    safe b q = fold (and) True (map# (\i c -> c != q and abs (c - q) != length b - i) b)
    extend b = map (\q -> b ++ [q]) (filter (safe b) (iota n))
