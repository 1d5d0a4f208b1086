-- Grey-level dilation with a cost for each step, repeated: every peak spreads as a pyramid.
dilate (in image : Array (n, m) Real, steps : Int, out v : Array (n, m) Real)
  v = loopfor (1, steps, 1) (\g -> map spread (partClamp ((1, 1), (1, 1)) g)) image;
  where
    spread c = max c[1, 1] (max (max c[0, 1] c[2, 1]) (max c[1, 0] c[1, 2]) - 0.01);
