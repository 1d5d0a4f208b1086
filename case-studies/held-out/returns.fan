-- The discounted sum of each reward and all those after it.
returns (in rewards : Array n Real, discount : Real, out g : Array n Real)
  g = scanR (\r later -> r + discount * later) rewards;
