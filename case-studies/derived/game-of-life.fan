-- Conway's Life on a torus, until nothing changes (paper, section 4.3).
-- It never ends on a world that oscillates, as most random ones do.
update c =
  let around = reduce (+) (map int c) - int c[1, 1] in if around == 2 then c[1, 1] else around == 3;

life.step (in w : Array (n, m) Bool, d : Bool, out w1 : Array (n, m) Bool, changed : Bool)
  w1 = map update (part ((1, 1), (1, 1)) w);
  c = delay (map (!=) (pair (w, w1)));
  changed = reduce (or) c;

game.life (in x : Array (n, m) Bool, out w : Array (n, m) Bool)
  (w, _) = loopwhile snd life.step (x, True);
