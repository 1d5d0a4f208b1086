-- The mean of one quantity in each band of another.
bands (in position, value : Array n Real, out means : Array 64 Real)
  totals = histogram (+) (0, 0) 64 (map (\(p, v) -> (floor (p * 64), (v, 1))) (pair (position, value)));
  means = map (\(sum, count) -> if count == 0 then 0 else sum / real count) totals;
