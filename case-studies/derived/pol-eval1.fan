-- as[0]*y + as[1]*y^2 + ... at each point y of ys (paper, section 4.1).
pol-eval1 (in ys : Array m Scalar, as : Array n Scalar, out zs : Array m Scalar)
  ds = map# h (pair (as, copy n ys));
  zs = reduce (+) ds;
  where
    f i x = fst (repeat i (x, x));
    repeat k x =
      if k == 0 then x
      else if k == 1 then (fst x * snd x, snd x)
      else repeat (k div 2) (if k mod 2 == 0 then e x else o x);
    e (t, u) = (t, u * u);
    o (t, u) = (t * u, u * u);
    h i (x, y) = x * f i y;
