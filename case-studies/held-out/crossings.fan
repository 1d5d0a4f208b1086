-- How often a signal crosses its mean.
crossings (in signal : Array n Real, out count : Int)
  mean = reduce (+) signal / real n;
  count = reduce (+) (map (\w -> int ((w[0] < mean) != (w[1] < mean))) (partClamp (0, 1) signal));
