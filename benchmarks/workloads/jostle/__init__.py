"""horde, pool and crates: bodies that meet bodies."""
