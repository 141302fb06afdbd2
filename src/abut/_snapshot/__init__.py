"""Taking snapshots and going back to them."""
