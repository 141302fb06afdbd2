"""Bodies that block each other, moved together on one clock.

Those that meet nothing stay in `free_flight`. `linker` links the others, and `builder` joins them
into islands. `stepper` takes an island through a step, round by round, unless `billiards` can.

In a round, `touching` and `strikes` list the contacts, with the help of `finder` and `mouths`.
`impulses` answers impacts, and `solver` chooses velocities that keep every contact, with
`projection` for its quadratic programs, `cholesky` for their equations, `weight` for floors, and
`jam` where they fail. `paths` moves the members, `detours` takes them up and down ledges, and
`correction` and `arcs` take out what error is left.

`results` hands the outcome to their bodies, with their `surfaces`. `state` holds the tables.
"""
