-- The running total of each column of a table with many rows and few columns.
running-totals (in table : Array n (Array 2 Int), out totals : Array 2 (Array n Int))
  totals = map (scanL (+)) (transpose table);
