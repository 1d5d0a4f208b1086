-- The n-th Fibonacci number, wrapping round at 64 bits, as a power of a matrix.
fibonacci (in n : Int, out r : Word)
  steps = map (\one -> (one, one, one, word 0)) (copy n (word 1));
  r = proj2 (reduce times steps);
  where
    times (a, b, c, d) (e, f, g, h) = (a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h);
