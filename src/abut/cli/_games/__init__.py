"""The rules of the games that `abut play` runs. Nothing here draws, or needs pygame."""
