-- Spreads the grey levels of a picture evenly.
equalise (in grey : Array n Real, out spread : Array n Real)
  levels = map (\v -> min 255 (floor (256 * abs v))) grey;
  below = scanL (+) (histogram (+) 0 256 (map (\level -> (level, 1)) levels));
  spread = map (\level -> real below[level] / real n) levels;
