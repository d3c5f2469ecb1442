"""The Cold Start files of 2015 and 2016, one reader a file."""
