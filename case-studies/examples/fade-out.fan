-- The level that is still to come in a recording, at each moment from the last to the first.
fade-out (in sound : Array n Real, out left : Array n Real)
  remaining = reverse (scanL (+) (reverse sound));
  left = map sqrt (reverse (abs remaining));
