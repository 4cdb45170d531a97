"""See inside the search: the real tree as it grows, and one simulation step by step."""
