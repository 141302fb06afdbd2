"""Tables of numbers: bodies, shapes, the filter matrix and contact records."""
