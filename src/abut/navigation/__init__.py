"""Finding the way: from above, and from the side."""

from abut.navigation._navigator import Navigator

__all__ = ["Navigator"]
