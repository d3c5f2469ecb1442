"""Events for an analyst: described in words, written as a sheet, and read back with corrections."""
