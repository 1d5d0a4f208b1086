-- A sum that grows at a fixed rate, and what an account with deposits holds in the end.
savings (in start, rate : Real, deposits : Array n Real, out grown : Array n Real, closing : Real)
  grown = scanFrom (*) start (copy n rate);
  closing = (scanFrom (\held paid -> held * rate + paid) start deposits)[n - 1];
