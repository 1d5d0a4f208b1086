-- A sparse matrix in compressed rows, times a vector.
times (in ptr : Array (n + 1) Int, col : Array k Int, val : Array k Real, v : Array n Real, out w : Array n Real)
  entries = pair (col, val);
  w = map (\i -> fold (\s (c, a) -> s + a * v[c]) 0 (slice (ptr[i], ptr[i + 1]) entries)) (iota n);

-- Conjugate gradients for A x = b, where A is the sparse matrix with 4 on its diagonal and -1 beside it.
conjugate-gradient (in b : Array n Real, steps : Int, out x : Array n Real, residual : Real)
  (x, _, _, squared) = loopfor (1, steps, 1) step (copy n 0, b, b, reduce (+) (b * b));
  residual = sqrt squared;
  where
    neighbours i = filter (\j -> j >= 0 and j < n) [i - 1, i, i + 1];
    (col, val) =
      let entries = expand (\i -> map (\j -> (j, if i == j then 4 else -1)) (neighbours i)) (iota n)
      in (proj1 entries, proj2 entries);
    ptr = [0] ++ scanL (+) (map (length . neighbours) (iota n));
    step (x, r, p, rr) =
      if rr == 0 then (x, r, p, rr)
      else
        let q = times ptr col val p in
        let alpha = rr / reduce (+) (p * q) in
        let r2 = r - alpha * q in
        let rr2 = reduce (+) (r2 * r2) in
        (x + alpha * p, r2, r2 + rr2 / rr * p, rr2);
