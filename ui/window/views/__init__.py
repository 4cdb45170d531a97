"""Parts that several screens draw: boards and the panels beside them."""
