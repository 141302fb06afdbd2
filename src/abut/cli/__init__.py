"""The `abut` command."""
