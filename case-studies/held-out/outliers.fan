-- The readings that are further than a standard deviation from the mean.
outliers (in x : Array n Real, out far : Array k Real)
  mean = reduce (+) x / real n;
  spread = sqrt (reduce (+) (map (\v -> (v - mean) ^ 2) x) / real n);
  far = filter (\v -> abs (v - mean) > spread) x;
