-- An unbalanced tree, from Loidl's thesis on granularity. Every fifth number has all the smaller
-- ones as its children, and the others are leaves, so tiny tasks turn up right beside the root.
unbal (in n : Int, out largest : Int)
  largest = divcon leaf (max 1) iota (reduce max) n;
  where
    leaf k = k <= 0 or k mod 5 != 0;
