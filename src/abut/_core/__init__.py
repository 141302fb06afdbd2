"""The numeric core: flat arrays, no callbacks, and y always growing downward.

A body is a row of `Bodies`, called its slot. Slots are in id order.
"""
