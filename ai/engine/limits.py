"""The most that a search may be asked for. Importing this does not import numba."""

MOST_VISITS = 240_000
MOST_THREADS = 256
FEWEST_SECONDS, MOST_SECONDS = 0.001, 86_400
