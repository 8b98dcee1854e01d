"""Linear programs, in floating point and exactly."""
