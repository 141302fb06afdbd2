"""Tables to and from the words of a snapshot."""
