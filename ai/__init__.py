"""What decides. Nothing here writes a file or draws."""
