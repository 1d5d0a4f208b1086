-- Counts the primes up to n by trial division. Some numbers take one step, and some a thousand.
primes (in n : Int, out count : Int)
  flags = farm isPrime (iota (n + 1));
  count = fold (+) 0 (map int flags);
  where
    isPrime k = k == 2 or k > 2 and k mod 2 == 1 and least k ^ 2 > k;
    -- The first odd number from 3 on that divides k, or is past its root.
    least k = loopwhile (\d -> d * d <= k and k mod d != 0) (+ 2) 3;
