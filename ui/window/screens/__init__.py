"""The screens. Each is imported when first opened, off the drawing thread, and opens with no
arguments. Home shows a card for "demos", "train" and "review" once they are listed here.
"""

SCREENS = {
    "home": "ui.window.screens.home:Home",
}
