"""Game records as SGF (FF[4]), which is also how Kosumi stores its games.

SGF has no number for most games, so any but Go is written as GM[0]GAME[its name].
"""

from game.sgf.reading import Collection, Unreadable, load, parse, parse_collection, read_file
from game.sgf.values import cells_of
from game.sgf.writing import serialise

__all__ = [
    "Collection",
    "Unreadable",
    "cells_of",
    "load",
    "parse",
    "parse_collection",
    "read_file",
    "serialise",
]
