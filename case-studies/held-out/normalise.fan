-- Scales each row of a table to run from 0 to 1.
normalise (in table : Array n (Array m Real), out scaled : Array n (Array m Real))
  scaled = map (\row -> let low = reduce min row in (row - low) / (reduce max row - low)) table;
