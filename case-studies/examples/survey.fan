-- The mean of the readings that lie within the sensor's range.
survey (in readings : Array n Real, low, high : Real, out mean : Real)
  valid = filter (<= high) (filter (>= low) readings);
  mean = fold (+) 0 valid / real (length valid);
