-- How far the line a * x + bias is from the magnitudes of some readings.
residual (in x, readings : Array n Real, a, bias : Real, out norm : Real)
  gaps = a * x - abs readings;
  errors = gaps + copy n bias;
  norm = sqrt (reduce (+) (errors * errors));
