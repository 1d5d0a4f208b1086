-- Position from acceleration in unit steps, and the distance that a second body covers.
motion (in thrust, drag : Array n Real, out position : Array n Real, distance : Real)
  velocity = scanL (+) thrust;
  position = scanL (+) velocity;
  distance = reduce (+) (scanL (+) drag);
