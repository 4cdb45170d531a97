"""The worlds: what a move is and who has won."""
