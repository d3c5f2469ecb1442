"""The commands, each a thin layer over a verb. Results go to standard output, and all else to standard error."""
