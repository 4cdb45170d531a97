"""A game in which at least one side is a person."""
