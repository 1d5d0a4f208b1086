-- From a table of sales with a row for each day: each shop's running total, and its best day.
ledger (in sales : Array n (Array m Int), out running : Array m (Array n Int), best : Array m Int)
  running = transpose (scanL (+) sales);
  best = map (reduce max) (transpose sales);
