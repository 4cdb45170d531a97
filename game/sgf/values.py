"""Points and numbers, as SGF and the programs that write it spell them."""

import re
from string import ascii_lowercase
from typing import Final

import numpy as np

from game.refusal import Refusal
from game.rules import EMPTY, FIRST, SECOND

SIDES = {"B": FIRST, "W": SECOND}
SET_UP = {"AE": EMPTY, "AB": FIRST, "AW": SECOND}
KOMI_IN_STONES = (2.75, 3.25, 3.75)  # Chinese rules count in stones of two points
LEAST_HUNDREDTHS = 25  # a whole number this large may be Fox's way to write a quarter

Shape = tuple[int, int]  # rows, columns


def point_text(cell: int, shape: Shape) -> str:
    row, column = divmod(cell, shape[1])
    return "" if row == shape[0] else ascii_lowercase[column] + ascii_lowercase[row]


def _row_and_column(text: str, shape: Shape) -> tuple[int, int]:
    letters = "".join(text.split()).lower()
    if len(letters) == 2:
        column, row = map(ascii_lowercase.find, letters)
        if 0 <= row < shape[0] and 0 <= column < shape[1]:
            return row, column
    raise Refusal("{name!r} is not a point on this board", name=text[:20])


def move_of(text: str, shape: Shape) -> int:
    if text.strip().lower() in ("", "tt", "pass"):
        return shape[0] * shape[1]
    row, column = _row_and_column(text, shape)
    return row * shape[1] + column


def cells_of(values: list[str], shape: Shape) -> set[int]:
    """The cells in a list of points and of rectangles such as "aa:bc"."""
    cells: set[int] = set()
    for value in set(filter(str.strip, values)):
        corners = [_row_and_column(corner, shape) for corner in value.split(":", 1)]
        rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
        cells.update(row * shape[1] + column for row in rows for column in columns)
    return cells


def size_of(text: str) -> int:
    found = re.fullmatch(r"\s*(\d{1,4})\s*(?:[:x×]\s*(\d{1,4})\s*)?", text)
    if not found:
        raise Refusal("the board size {text!r} is not a number", text=text[:20])
    if found[2] and int(found[2]) != int(found[1]):
        raise Refusal("the board is not square: {text}", text=text[:20])
    return int(found[1])


def handicap_of(text: str) -> int:
    """The stones themselves are set up elsewhere, so a word such as "none" does no harm."""
    found = re.match(r"\s*(\d{1,2})\b", text)
    return int(found[1]) if found else 0


def komi_of(text: str, application: str) -> float:
    """In points. Fox writes hundredths, and for Chinese rules hundredths of a stone."""
    number = text.strip().replace(",", ".").replace("−", "-").replace("½", ".5") or "0"
    if not re.fullmatch(r"[-+]?(\d+(\.\d*)?|\.\d+)", number):
        raise Refusal("the komi {text!r} is not a number", text=text[:20])
    komi = float(number)
    if "." not in number and abs(komi) >= (LEAST_HUNDREDTHS if "foxwq" in application else 200):
        komi /= 100
        return 2 * komi if 2 < komi < 4 else komi
    return 2 * komi if komi in KOMI_IN_STONES and "+" not in number else komi


def komi_text(komi: float) -> str:
    """A decimal point keeps it from being read as hundredths, and a plus sign as stones."""
    trim: Final = "-" if abs(komi) < LEAST_HUNDREDTHS else "0"
    return np.format_float_positional(komi, trim=trim, sign=komi in KOMI_IN_STONES)
