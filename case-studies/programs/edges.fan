-- Finds the edges in a grey picture: a blur, Sobel's gradient, and a threshold.
edges (in picture : Array (n, m) Real, threshold : Real, out marked : Array (n, m) Bool, count : Int)
  sums = map (reduce (+)) (partClamp ((1, 1), (1, 1)) picture);
  blurred = sums / 9;
  windows = partClamp ((1, 1), (1, 1)) blurred;
  across = map (\w -> w[0, 2] + 2 * w[1, 2] + w[2, 2] - w[0, 0] - 2 * w[1, 0] - w[2, 0]) windows;
  down = map (\w -> w[2, 0] + 2 * w[2, 1] + w[2, 2] - w[0, 0] - 2 * w[0, 1] - w[0, 2]) windows;
  strength = map sqrt (across ^ 2 + down ^ 2);
  marked = map (> threshold) strength;
  count = fold (+) 0 (map int marked);
