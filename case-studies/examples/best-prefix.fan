-- The largest sum of a first part of the array.
best-prefix (in x : Array n Int, out r : Int)
  r = reduce max (scanL (+) x);
