-- Lloyd's k-means: each point goes to its nearest centre, and each centre moves to the mean of its points.
k-means (in points : Array n (Array d Real), start : Array k (Array d Real), steps : Int,
         out centres : Array k (Array d Real))
  centres = loopfor (1, steps, 1) improve start;
  where
    distance u v = reduce (+) (map (\(a, b) -> (a - b) ^ 2) (pair (u, v)));
    nearest cs p = snd (reduce min (map# (\i c -> (distance p c, i)) cs));
    improve cs =
      let entries = delay (map (\p -> (nearest cs p, (p, 1))) points) in
      let totals = histogram (+) (copy d 0, 0) k entries in
      map (\((sum, count), old) -> if count == 0 then old else sum / real count)
        (pair (totals, cs));
