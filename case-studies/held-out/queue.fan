-- The longest wait at one counter, from each customer's service time and the gap until the next arrives.
queue (in service, gap : Array n Int, out longest : Int)
  waits = scanFrom (\wait (s, g) -> max 0 (wait + s - g)) 0 (pair (service, gap));
  longest = reduce max waits;
