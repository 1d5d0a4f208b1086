-- as[0]*y + as[1]*y^2 + ... at each point y of ys (paper, section 4.1).
pol-eval1 (in ys : Array m Scalar, as : Array n Scalar, out zs : Array m Scalar)
  ts = scanL (*) (copy n ys);
  ds = map (*) (pair (as, ts));
  zs = reduce (+) ds;
