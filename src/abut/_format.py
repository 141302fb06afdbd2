"""The error for a bad snapshot. Stored pickles name this module, so it keeps its name."""


class SnapshotError(ValueError):
    """Bytes that cannot be restored: damaged, cut short, or from a newer release."""
