"""What a command raises when it cannot do what was asked."""


class UsageError(Exception):
    """The message says why, in one line."""
