-- The worst deviation in two years of readings.
two-years (in last : Array n Real, this : Array m Real, out worst : Real)
  worst = fold max 0 (map abs (last ++ this));
