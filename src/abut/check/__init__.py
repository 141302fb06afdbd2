"""Plays a level by itself, to show that it can be finished.

`_hero` and `_run` say who plays and by which rules, and `_replay` stores what was pressed.
`_search` has a `_crowd` of heroes try `_moves`, and goes on with those that pass the `_sieve`.
`_check_level` and `_check_levels` are the ways in.
"""
