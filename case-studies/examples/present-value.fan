-- What yearly payments are worth today, before and after tax.
present-value (in payments : Array n Real, discount, tax : Real, out gross : Real, net : Array n Real)
  gross = reduce (+) (map# (\year paid -> paid * discount ^ year) payments);
  net = map# (\year paid -> paid * discount ^ year) (map (* (1 - tax)) payments);
