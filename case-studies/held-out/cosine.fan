-- The cosine of the angle between two vectors.
cosine (in a, b : Array n Real, out c : Real)
  c = reduce (+) (a * b) / sqrt (reduce (+) (a * a) * reduce (+) (b * b));
