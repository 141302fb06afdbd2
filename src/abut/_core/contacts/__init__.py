"""The pair cache: which bodies touch, since when, and the events that follow."""
