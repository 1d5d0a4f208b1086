-- The recursive fast Fourier transform, on pairs of Reals.
cmul (a, b) (c, d) = (a * c - b * d, a * d + b * c)
fft v = let n = length v in if n == 1 then v else
  let t = transpose (split (n div 2) v) in
  let e = fft t[0] in
  let o = map# (\k z -> let w = -2 * pi * real k / real n in cmul (cos w, sin w) z) (fft t[1]) in
  (e + o) ++ (e - o)
p (in re : Array n Real, out z : Array n (Real, Real))
  z = fft (map (\r -> (r, 0)) re)
