"""The narrow phase: distances, sweeps and hits between convex shapes."""
