-- Two activations and a sum that all need the exponential of each value.
softplus (in x : Array n Real, out soft : Array n Real, both : Array n (Real, Real), total : Real)
  soft = map (\v -> smooth (exp v)) x;
  both = map (\v -> (exp v, max v 0)) x;
  total = fold (+) 0 (map exp x);
  where
    smooth e = log (1 + e);
