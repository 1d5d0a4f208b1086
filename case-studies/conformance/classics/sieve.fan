-- The sieve of Eratosthenes, striking in place.
sieve (in n : Int, out primes : Array k Int)
  marks = loopfor# (2, floor (sqrt (real n)), 1) strike (map (>= 2) (iota (n + 1)))
  primes = filter (\i -> marks[i]) (iota (n + 1))
  where
    strike p m = if m[p] then scatter m (map (\j -> (p * p + j * p, False)) (iota ((n - p * p) div p + 1))) else m
