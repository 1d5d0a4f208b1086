-- The NAS benchmark EP: Gaussian deviates by Marsaglia's polar method, from n pairs of uniform ones.
-- Its generator, x <- 5^13 * x mod 2^46, is a scan, so blocks of it can start anywhere.
nas-ep (in n : Int, seed : Word, out accepted : Int, sx, sy : Real)
  powers = delay (scanFrom (*) 1 (copy n (a * a)));
  points = delay (map (\p -> (uniform (p * back * seed), uniform (p * seed))) powers);
  inside = delay (filter (\(x, y) -> x * x + y * y <= 1) points);
  t = delay (map (\x -> (gaussian x, 1)) inside);
  deviates = proj1 t;
  (accepted, sx, sy) = fold each (0, 0, 0) (pair (proj2 t, proj1 deviates, proj2 deviates));
  where
    a = word 1220703125;
    -- One step backwards: the inverse of `a` modulo 2^46.
    back = a ^ (2 ^ 44 - 1);
    uniform state = 2 * real (band state 0x3FFFFFFFFFFF) / 2 ^ 46 - 1;
    gaussian (x, y) =
      let t = x * x + y * y in let scale = sqrt (-2 * log t / t) in (x * scale, y * scale);
    each (a1, b1, c1) (a2, b2, c2) = (a1 + a2, b1 + b2, c1 + c2);
