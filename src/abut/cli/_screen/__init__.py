"""How the games of `abut play` look, and where they are shown. All of it needs pygame."""
