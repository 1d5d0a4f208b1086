-- Adler's checksum of the low bytes of some numbers.
checksum (in x : Array n Int, out sum : Int)
  (low, high) = fold add (1, 0) (map (\v -> v mod 256) x);
  sum = high * 65536 + low;
  where
    add (a, b) byte = let next = (a + byte) mod 65521 in (next, (b + next) mod 65521);
