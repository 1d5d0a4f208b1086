-- Edits of a recording, each written as a step of its own.
playback (in sound : Array n Real, out preview : Array 2 Real, peak : Real, echo : Array n Real)
  preview = slice (0, 2) (map tanh sound);
  delayed = rearrange (\i -> (i + 3) mod n) (map abs (rearrange (\i -> i div 2) sound));
  peak = reduce max delayed;
  echo = reverse (map (* 0.5) (reverse sound));
