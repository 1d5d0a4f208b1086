-- The squared distance between every two of some points.
gram (in points : Array n (Array m Real), out apart : Array n (Array n Real))
  apart = map (\a -> map (\b -> reduce (+) ((a - b) * (a - b))) points) points;
