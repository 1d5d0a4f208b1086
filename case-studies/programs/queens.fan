-- Counts the ways to place n queens so that none attacks another: 92 for 8, and 14,200 for 12.
-- A board is its number of queens, and as bits the columns and diagonals that they attack next.
queens (in n : Int, out count : Int)
  count = divcon full (\_ -> 1) extend (fold (+) 0) (0, 0, 0, 0);
  where
    full (row, _, _, _) = row >= n;
    extend (row, columns, left, right) =
      let attacked = bor columns (bor left right) in
      let place q = (row + 1, bor columns q, shl (bor left q) 1, shr (bor right q) 1) in
      map place (filter (\q -> band attacked q == 0) (map (shl 1) (iota n)));
