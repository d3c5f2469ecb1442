"""One command for every timing: `python -m benchmarks.speed CORPORA`."""
