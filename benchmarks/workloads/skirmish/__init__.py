"""skirmish: a hero, enemies and shots on tiles, each an object driven from Python."""
