"""Moving bodies: free flight, the mover that solids block, and the platformer."""
