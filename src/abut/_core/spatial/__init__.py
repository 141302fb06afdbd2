"""The broad phase: which bodies are near each other, or near a query."""
