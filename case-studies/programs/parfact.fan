-- Adds up 1 to n by halving the interval: very fine-grained work, from Loidl's thesis on granularity.
parfact (in n : Int, out total : Int)
  total = divcon single fst halves (reduce (+)) (1, n);
  where
    single (low, high) = low >= high;
    halves (low, high) = let middle = (low + high) div 2 in [(low, middle), (middle + 1, high)];
