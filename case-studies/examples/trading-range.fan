-- The highest and lowest price so far, and the best price that is still to come.
trading-range (in price : Array n Real, out high, low, ahead : Array n Real)
  high = scanL max price;
  low = scanL min price;
  ahead = reverse (scanL max (reverse price));
