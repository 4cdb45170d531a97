"""Reviewing a record, apart from any window: the words, the annotated SGF, the figure, editing."""
