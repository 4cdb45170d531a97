"""The screens. Each is imported when first opened, off the drawing thread, and opens with no
arguments. Home shows a card for "demos", "train" and "review" once they are listed here; "review"
is also opened with `path=` or `record=`, and "search_tree" with `position=`.
"""

SCREENS = {
    "home": "ui.window.screens.home:Home",
    "demos": "ui.window.screens.demos.screen:Demos",
    "settings": "ui.window.screens.settings:SettingsDialog",
    "lesson": "ui.window.screens.lesson:Lesson",
    "new_game": "ui.window.screens.new_game:NewGame",
    "play": "ui.window.screens.play:Play",
    "review": "ui.window.screens.review:open_review",
    "search_tree": "ui.window.screens.search_tree.screen:SearchTree",
    "train": "ui.window.screens.train.screen:Train",
    "watch": "ui.window.screens.watch:Watch",
}
