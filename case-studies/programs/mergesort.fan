-- Sorts by halving and merging. The two halves of an odd length differ in size.
mergesort (in x : Array n Int, out y : Array n Int)
  y = divcon short sort halves (reduce merge) x;
  where
    short a = length a <= 32;
    halves a = let h = length a div 2 in [slice (0, h) a, slice (h, length a) a];
    merge a b = proj3 (scanFrom (next a b) (0, 0, 0) (iota (length a + length b)));
    -- The state is how many elements each side has given, and the last of them.
    next a b (i, j, _) _ =
      if j == length b or i < length a and a[i] <= b[j] then (i + 1, j, a[i]) else (i, j + 1, b[j]);
