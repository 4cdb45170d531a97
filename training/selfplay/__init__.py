"""Training the engine by self-play."""
