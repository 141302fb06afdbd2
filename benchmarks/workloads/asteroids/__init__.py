"""asteroids: convex rocks drift and spin, and detect each other."""
