-- Where a walker is after each step, and how far from the start that ever is.
path (in turns : Array n Real, out east, north : Array n Real, furthest : Real)
  headings = scanL (+) (map (\t -> t - 0.5) turns);
  east = scanL (+) (map cos headings);
  north = scanL (+) (map sin headings);
  furthest = sqrt (reduce max (east * east + north * north));
