-- Many populations, each following the logistic map for some generations.
logistic (in start : Array n Real, generations : Int, out end : Array n Real)
  end = loopfor (1, generations, 1) (map (\p -> 3.7 * p * (1 - p))) start;
