-- The inner product of two vectors (paper, Figure 1).
inner.product (in a, b : Array n Scalar, out c : Scalar)
  t = delay (map (*) (pair (a, b)));
  c = reduce (+) t;
