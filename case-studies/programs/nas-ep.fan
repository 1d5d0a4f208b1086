-- The NAS benchmark EP: Gaussian deviates by Marsaglia's polar method, from n pairs of uniform ones.
-- Its generator, x <- 5^13 * x mod 2^46, is a scan, so blocks of it can start anywhere.
nas-ep (in n : Int, seed : Word, out accepted : Int, sx, sy : Real)
  powers = scanFrom (*) 1 (copy n (a * a));
  points = map (\p -> (uniform (p * back * seed), uniform (p * seed))) powers;
  inside = filter (\(x, y) -> x * x + y * y <= 1) points;
  deviates = map gaussian inside;
  accepted = fold (+) 0 (map (\_ -> 1) deviates);
  sx = fold (+) 0 (proj1 deviates);
  sy = fold (+) 0 (proj2 deviates);
  where
    a = word 1220703125;
    -- One step backwards: the inverse of `a` modulo 2^46.
    back = a ^ (2 ^ 44 - 1);
    uniform state = 2 * real (band state 0x3FFFFFFFFFFF) / 2 ^ 46 - 1;
    gaussian (x, y) =
      let t = x * x + y * y in
      let scale = sqrt (-2 * log t / t) in
      (x * scale, y * scale);
