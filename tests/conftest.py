import pytest

from training.language import set_language


@pytest.fixture(autouse=True)
def home_folder(tmp_path, monkeypatch):
    """No test, and no process that it starts, meets the real settings, games, screen or speaker."""
    monkeypatch.setenv("KOSUMI_HOME", str(tmp_path / "家 folder"))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield tmp_path / "家 folder"
    set_language("en")
