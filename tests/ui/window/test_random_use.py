import pytest

from tests.ui.window.monkey import use_at_random
from ui.window.screens import SCREENS


@pytest.mark.parametrize("screen", SCREENS)
def test_no_use_of_any_screen_breaks_the_window(window, screen, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    use_at_random(window, screen, seed=1, actions=150)
    assert window.app.frames > 100
