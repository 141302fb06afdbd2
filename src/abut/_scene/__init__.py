"""What the public classes share: argument checks, and the link from objects to the core's rows."""
