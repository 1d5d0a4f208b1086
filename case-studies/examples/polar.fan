-- Points in polar form.
polar (in x, y : Array n Real, out radius, angle : Array n Real)
  radius = map (\(a, b) -> sqrt (a * a + b * b)) (pair (x, y));
  angle = map atan2 (pair (y, x));
