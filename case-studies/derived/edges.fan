-- Finds the edges in a grey picture: a blur, Sobel's gradient, and a threshold.
edges (in picture : Array (n, m) Real, threshold : Real,
       out marked : Array (n, m) Bool, count : Int)
  blurred = map (\x -> reduce (+) x / 9) (partClamp ((1, 1), (1, 1)) picture);
  windows = partClamp ((1, 1), (1, 1)) blurred;
  t =
    delay (map (\w ->
                  (w[0, 2] + 2 * w[1, 2] + w[2, 2] - w[0, 0] - 2 * w[1, 0] - w[2, 0],
                   w[2, 0] + 2 * w[2, 1] + w[2, 2] - w[0, 0] - 2 * w[0, 1] - w[0, 2])) windows);
  across = proj1 t;
  down = proj2 t;
  marked = map (\(x, y) -> sqrt (x ^ 2 + y ^ 2) > threshold) (pair (across, down));
  count = fold (+) 0 (delay (map int marked));
