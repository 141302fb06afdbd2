"""Bodies that block each other, moved together on one clock.

`builder` joins them into islands. `stepper` takes an island through a step, round by round.
`finder` lists the contacts, `impulses` answers impacts, and `solver` chooses velocities that
keep every contact, with `projection` for its quadratic programs. `paths` moves the members, and
`results` hands the outcome to their bodies. `state` holds the tables.
"""
