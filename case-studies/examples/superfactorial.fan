-- The product of the running products of some numbers, wrapping round at 64 bits.
superfactorial (in factors : Array n Word, out r : Word)
  r = reduce (*) (scanL (*) factors);
