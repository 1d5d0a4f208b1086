-- How deeply some brackets nest, and whether one closes too soon. True opens one.
brackets (in opens : Array n Bool, out deepest : Int, balanced : Bool)
  depths = scanL (+) (map (\open -> if open then 1 else -1) opens);
  deepest = reduce max depths;
  balanced = reduce min depths >= 0 and depths[n - 1] == 0;
