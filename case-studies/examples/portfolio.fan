-- From daily gains: the best level so far, and the last level.
portfolio (in gains : Array n Real, out record : Array n Real, closing : Real)
  level = scanL (+) gains;
  record = scanL max level;
  closing = level[n - 1];
