import pytest

from game.refusal import Refusal
from ui.settings import Choices, Settings, load_settings, store_settings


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


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 1,\n "sound": False}', "line 2 is not valid JSON"),
        ('{"version": 1, "thinking_seconds": true}', "thinking_seconds cannot be true"),
        ('{"version": 1, "thinking_seconds": "2,5"}', 'thinking_seconds cannot be "2,5"'),
        ('{"version": 0}', "version cannot be 0"),
        ('{"version": 1, "new_game": {"go": {"size": 9}}}', "not laid out as Kosumi writes it"),
    ],
)
def test_what_is_wrong_with_the_file_is_named(path, text, cause):
    path.write_text(text)
    with pytest.raises(Refusal, match=cause):
        load_settings()


def test_each_game_keeps_its_own_choices(path):
    go, tictactoe = Choices(7, 0.5, 2, level=2), Choices(3, 0, 0, side=-1)
    store_settings(new_game={"go": go})
    store_settings(new_game={"tictactoe": tictactoe})
    assert load_settings().new_game == {"go": go, "tictactoe": tictactoe}


def test_a_newer_releases_file_is_left_as_it_is(path):
    path.write_text(text := '{"version": 2}')
    with pytest.raises(Refusal, match="needs a newer Kosumi"):
        store_settings(sound=False)
    assert path.read_text() == text
