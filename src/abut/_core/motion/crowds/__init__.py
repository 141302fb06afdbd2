"""Soft bodies, which ease each other aside.

- `crowd`: who they are, and a record of each, whose fields `soft` names.
- `neighbours`: the pairs that may be near.
- `soft_walls` and `soft_pairs`, with `disc_gaps`: the constraints of a step.
- `soft_solver`: the shifts that keep those.
- `separation`: all of that in order, around the step's moves.
"""
