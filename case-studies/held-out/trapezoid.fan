-- The area under a bell curve from 0 to 4, by trapezoids.
trapezoid (in n : Int, out area : Real)
  heights = map (\i -> exp (-((4 * real i / real n) ^ 2))) (iota (n + 1));
  area = (reduce (+) heights - (heights[0] + heights[n]) / 2) * 4 / real n;
