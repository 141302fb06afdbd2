"""Finding the way across a map of tiles."""
