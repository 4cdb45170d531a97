"""Kosumi as an engine for other programs, over version 2 of the Go Text Protocol."""
