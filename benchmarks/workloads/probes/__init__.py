"""box query, raycast, and add and remove: single calls from Python, among still boxes."""
