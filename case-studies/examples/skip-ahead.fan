-- The n-th number of a multiplicative generator, as a fraction. Only that one is computed.
skip-ahead (in n : Int, seed : Word, out fraction : Real)
  powers = scanL (*) (copy n (word 1220703125));
  states = map (\p -> band (p * seed) 0x3FFFFFFFFFFF) powers;
  fractions = map (\s -> real s / 70368744177664) states;
  fraction = fractions[n - 1];
