-- Each frame of a film is corrected pixel by pixel, and then measured.
frames (in film : Array n (Array m Real), out glare, dark : Array n Real)
  corrected = farm (pipe (abs, sqrt)) film;
  glare = farm sqrt (farm (fold max 0) corrected);
  dark = farm (\f -> abs (fold min 1 f)) film;
