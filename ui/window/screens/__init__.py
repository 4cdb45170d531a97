"""The screens. Each is imported off the drawing thread when opened, and needs no arguments."""

SCREENS = {
    "home": "ui.window.screens.home:Home",
    "demos": "ui.window.screens.demos.screen:Demos",
    "settings": "ui.window.screens.settings:SettingsDialog",
    "lesson": "ui.window.screens.lesson:Lesson",
    "new_game": "ui.window.screens.new_game:NewGame",
    "play": "ui.window.screens.play.screen:Play",
    "review": "ui.window.screens.review:open_review",
    "search_tree": "ui.window.screens.search_tree.screen:SearchTree",
    "train": "ui.window.screens.train.screen:Train",
    "watch": "ui.window.screens.watch:Watch",
}
