-- Three mirrored spheres on a chequered floor. A ray to the sky is cheap, and one that bounces is not.
ray-tracer (in n : Int, out picture : Array n (Array n Real))
  picture = farm (\i -> map (pixel i) (iota n)) (iota n);
  where
    -- Each has a centre, a radius, and the share of the light that it reflects. The last is the floor.
    spheres =
      [((0, 0, 4), 1, 0.7), ((-1.9, -0.3, 4.6), 0.7, 0.3), ((1.5, -0.5, 3.2), 0.5, 0.5),
       ((0, -1001, 4), 1000, 0.2)];
    sun = unit (-1, 2, -1.5);
    dot (a, b, c) (x, y, z) = a * x + b * y + c * z;
    scale k (x, y, z) = (k * x, k * y, k * z);
    unit v = scale (1 / sqrt (dot v v)) v;
    distance from heading (centre, radius, _) =
      let along = dot (centre - from) heading in
      let gap = radius * radius + along * along - dot (centre - from) (centre - from) in
      if gap < 0 or along - sqrt gap < 1e-6 then infinity else along - sqrt gap;
    nearest from heading = reduce min (map# (\k s -> (distance from heading s, k)) spheres);
    tint k (x, _, z) = if k == 3 and (floor x + floor z) mod 2 == 0 then 0.35 else 1;
    trace from (x, y, z) bounces =
      let (t, k) = nearest from (x, y, z) in
      if t == infinity then 0.75 - 0.4 * y
      else
        let (centre, _, mirror) = spheres[k] in
        let point = from + scale t (x, y, z) in
        let normal = unit (point - centre) in
        let lit = if fst (nearest point sun) == infinity then max 0 (dot normal sun) else 0 in
        let own = tint k point * (0.15 + 0.85 * lit) in
        let onward = (x, y, z) - scale (2 * dot (x, y, z) normal) normal in
        if bounces == 0 then own else (1 - mirror) * own + mirror * trace point onward (bounces - 1);
    pixel i j = trace (0, 0, 0) (unit (real j / real n - 0.5, 0.5 - real i / real n, 0.9)) 6;
