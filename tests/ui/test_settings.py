import pytest

from game.refusal import Refusal
from ui.settings import Settings, load_settings, store_settings


@pytest.fixture
def path(home_folder):
    home_folder.mkdir()
    return home_folder / "settings.json"


def test_changes_from_two_windows_are_both_kept(path):
    store_settings(language="zh")
    store_settings(sound=False)
    assert load_settings() == Settings(language="zh", sound=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor_is_read(path, encoding):
    path.write_text('{"version": 1,\r\n "thinking_seconds": 2}', encoding)
    assert load_settings() == Settings(thinking_seconds=2)


@pytest.mark.parametrize(
    "text", ["", "[]", '{"version": 1, "language": "xx"}', '{"version": 1, "sound": "no"}']
)
def test_damaged_settings_are_set_aside(path, text):
    path.write_text(text)
    with pytest.raises(Refusal) as caught:
        load_settings()
    assert caught.value.fields["path"].read_text() == text and load_settings() == Settings()
