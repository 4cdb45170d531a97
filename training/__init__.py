"""What improves and measures the AI."""
