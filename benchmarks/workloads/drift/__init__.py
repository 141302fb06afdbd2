"""swarm, shooter and churn: boxes that fly straight, and report their contacts."""
