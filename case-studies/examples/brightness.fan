-- The total light of a picture that is stored on its side, and of each of its scan lines.
upright picture = transpose (map (\v -> v * v) picture);

brightness (in sideways : Array (n, m) Real, lines : Array n (Array m Real),
            out total : Real, perLine : Array n Real)
  total = reduce (+) (map (reduce (+)) (rows (upright (transpose sideways))));
  perLine = map (fold (+) 0) (rows (grid lines));
