"""level art: a camera scrolls over a large Tiled map."""
