-- Levenshtein distance: a fold whose accumulator is a row of the table.
edit (in a : Array n Int, b : Array m Int, out d : Int)
  last = fold row (iota (m + 1)) a
  d = last[m]
  where
    row prev c =
      let cand = map# (\j v -> min (prev[j + 1] + 1) (prev[j] + int (v != c))) b
      in scanL (\l v -> min (l + 1) v) ([prev[0] + 1] ++ cand)
