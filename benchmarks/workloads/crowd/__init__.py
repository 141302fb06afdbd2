"""crowd: characters that walk and jump on tiles, steered through arrays."""
