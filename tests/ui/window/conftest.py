import pytest

from tests.ui.window.driver import Driver
from ui.settings import store_settings
from ui.window.toolkit.file_dialogs import FileDialog


@pytest.fixture(autouse=True)
def fresh_start(home_folder, tmp_path, monkeypatch):
    """File dialogs open in the test's own folder."""
    monkeypatch.setattr(FileDialog, "last_folder", tmp_path)
    store_settings(language="en", thinking_seconds=0.1)


@pytest.fixture
def window(fresh_start):
    driver = Driver()
    yield driver
    driver.app.shut_down()
