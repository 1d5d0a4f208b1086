-- The product of two matrices, in p by p blocks that are handed out on demand. p divides n.
block-product (in a, b : Array (n, n) Real, p : Int, out c : Array (n, n) Real)
  bands = split p (rows a);
  columns = split p (rows (transpose b));
  blocks = farm (\(i, j) -> product bands[i] columns[j]) (iota (p, p));
  c = map (\(i, j) -> blocks[i div side, j div side][i mod side][j mod side]) (iota (n, n));
  where
    side = n div p;
    product us vs = map (\u -> map (\v -> fold (+) 0 (u * v)) vs) us;
