"""Plays a level by itself, to show that it can be finished.

`_hero` and `_run` say who plays and by which rules, and `_replay` stores what was pressed.
"""
