"""Times abut against its peers and against itself: run `python -m benchmarks`."""
