-- How many payments each loan takes, and the interest on all of them.
mortgage (in loans : Array n Real, out months : Array n Int, interest : Real)
  ends = map (\loan -> loopwhile (\(owed, _, _) -> owed > 0) pay (1 + loan, 0, 0)) loans;
  months = proj2 ends;
  interest = reduce (+) (proj3 ends);
  where
    pay (owed, month, paid) = (owed * 1.004 - 0.02, month + 1, paid + owed * 0.004);
