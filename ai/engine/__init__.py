"""One search and one network design for every board game."""
