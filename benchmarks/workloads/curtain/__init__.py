"""curtain: a great many round bullets, all steered in every step, against one player."""
