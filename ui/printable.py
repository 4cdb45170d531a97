"""Someone's text, as it may be shown."""


def printable(text: str) -> str:
    """On one line, and unable to steer a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
