-- One layer of a neural network.
response (in weights : Array (n, m) Real, x : Array m Real, out y : Array n Real)
  sums = map (\row -> reduce (+) (row * x)) (rows weights);
  y = map (\s -> 1 / (1 + exp (-s))) sums;
