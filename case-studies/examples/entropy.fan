-- The entropy of weights, once they are scaled to add up to one.
entropy (in weights : Array n Real, out nats : Real)
  total = reduce (+) weights;
  nats = reduce (+) (map (\w -> if w > 0 then -(w / total) * log (w / total) else 0) weights);
