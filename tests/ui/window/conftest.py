import pytest

from tests.ui.window.driver import Driver
from training.language import set_language
from ui.settings import store_settings
from ui.window.toolkit.file_dialogs import FileDialog


@pytest.fixture
def home_folder(tmp_path, monkeypatch):
    """No display, no speaker, and settings, games and file dialogs in a folder of their own."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("KOSUMI_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(FileDialog, "last_folder", tmp_path)
    store_settings(language="en", thinking_seconds=0.1)
    yield tmp_path / "home"
    set_language("en")


@pytest.fixture
def window(home_folder):
    driver = Driver()
    yield driver
    driver.app.shut_down()
