import shutil
import sys
from dataclasses import asdict, replace

import pytest

from ai.engine.model import load_model
from game.rules import FIRST, SECOND
from training.arena.installed import installed_engines
from training.arena.ratings import Duel
from training.selfplay.folder import METRICS, RunFolder
from training.selfplay.plan import Tally
from ui.runs import new_run
from ui.settings import load_settings

PASSER = """
import sys
for line in sys.stdin:
    answer = {"name": "Passer", "genmove": "pass"}.get(line.split()[0], "")
    print("=", answer, end="\\n\\n", flush=True)
"""


def saved_run(game, size, snapshots=(0, 10, 75)):
    """A run's folder as the trainer leaves it, with the shipped network for every snapshot."""
    folder = RunFolder(new_run())
    model = replace(load_model(game), training=asdict(Tally([size], max(snapshots), games=1234)))
    with folder.claimed(game):
        folder.save_model(model)
        for seconds in snapshots:
            folder.save_snapshot(seconds, model)
            folder.add_metrics(dict.fromkeys(METRICS, 0.6) | {"seconds": seconds})
        folder.save_duels([Duel(it, 0, 48, 64) for it in snapshots[1:]])
    return folder


def open_run(window, label):
    screen = window.open("train")
    window.settle()
    window.click(label)
    window.settle()
    return screen


def start_tictactoe(window):
    screen = window.open("train")
    window.click("Tic-tac-toe")
    window.click("Cores", across=0)
    window.click("Start training")
    return screen.page.run


def test_a_new_run_trains_in_view_and_is_saved_and_listed_after_leaving(window):
    run = start_tictactoe(window)
    worker = run.link.process
    window.wait_until(lambda: window.sees("move 2") and run.metrics and run.openings, 180)
    assert window.sees("Training · 0:")
    assert run.openings[0] == pytest.approx([1 / 9] * 9, abs=0.03)
    window.check_text()
    seen = run.tally.games
    window.press("Esc")
    window.wait_until(lambda: len(window.app.stack) == 1)
    assert worker.poll() == 0
    assert run.is_paused
    assert 0 < run.minutes < 1

    again = open_run(window, "1 · Tic-tac-toe").page.run
    assert again.tally.games >= seen > 0
    assert window.sees(f"{again.tally.games:,}")
    assert len(again.openings) >= 2


def test_a_worker_that_is_killed_shows_its_cause_and_can_be_resumed(window):
    run = start_tictactoe(window)
    window.click("New run")
    window.click("Start training")
    assert window.sees("Pause run 1 first")
    window.click("1 · Tic-tac-toe")
    run.link.process.kill()
    window.wait_for("The worker stopped: it")
    window.click("Close")
    assert window.can_click("Resume")


def test_a_run_in_use_elsewhere_is_neither_trained_nor_deleted(window):
    folder = saved_run("tictactoe", 3)
    open_run(window, "1 · Tic-tac-toe")
    with folder.claimed("tictactoe"):
        window.click("Train more")
        window.wait_for("Another trainer is using")
        window.click("Close")
        window.click("Delete")
        window.press("Enter")
        window.wait_for("Another trainer is using")
    assert folder.model_path.exists()
    window.click("1 · Tic-tac-toe")
    window.click("Delete")
    window.press("Enter")
    window.settle()
    assert not folder.path.exists()
    assert not window.sees("1 · Tic-tac-toe")


def test_a_damaged_run_is_named_and_the_others_are_listed(window):
    saved_run("tictactoe", 3)
    saved_run("go", 5).model_path.write_bytes(b"cut off")
    window.open("train")
    window.settle()
    assert window.sees("is cut off")
    assert window.can_click("1 · Tic-tac-toe")


def test_a_folder_from_elsewhere_opens_when_dropped_and_cannot_be_deleted(window, tmp_path):
    shutil.move(saved_run("go", 7).path, tmp_path / "my run")
    window.open("train")
    window.drop(tmp_path)
    window.wait_for("holds no training run")
    window.drop(tmp_path / "my run")
    window.wait_for("my run · Go 7×7")
    assert not window.can_click("Delete")


def test_the_chosen_snapshot_takes_the_seat(window):
    folder = saved_run("go", 5)
    open_run(window, "1 · Go 5×5")
    assert window.sees("Snapshot 1:15 · +187 Elo")
    window.press("←")
    window.click("Play this snapshot")
    window.click("Swap sides")
    window.click("Start")
    window.wait_for("Black played")
    game = window.screen.game
    assert game.seat(FIRST).model == str(folder.snapshots()[10])
    assert game.people == [SECOND]
    assert game.position.setup.size == 5


def test_two_snapshots_play_each_other(window):
    folder = saved_run("tictactoe", 3)
    open_run(window, "1 · Tic-tac-toe")
    window.click("Watch a match")
    window.click("Start")
    window.wait_for("X played")
    models = [seat.model for seat in window.screen.game.seats]
    assert models == [str(folder.snapshots()[it]) for it in (0, 75)]


def test_a_gtp_engine_takes_a_seat_and_ends_with_its_game(window, tmp_path):
    (tmp_path / "passer.py").write_text(PASSER)
    window.open("train")
    window.click("Seat a GTP engine")
    window.click("Swap sides")
    for command, words in (
        ("no-such-engine", "Cannot start no-such-engine"),
        (f'"{sys.executable}" "{tmp_path / "passer.py"}"', "Passer"),
    ):
        window.click("Command…")
        window.type(command)
        window.press("Enter")
        window.click("Start")
        window.wait_for(words)
    assert load_settings().gtp_command == command
    window.wait_for("Black passed")
    process = window.screen.game.seat(FIRST).player._engine._process
    window.press("Esc")
    window.wait_until(lambda: process.poll() is not None)


@pytest.mark.skipif(sys.platform == "win32", reason="a program there needs a suffix")
def test_an_engine_on_the_path_is_offered(tmp_path, monkeypatch):
    (tmp_path / "pachi").touch(mode=0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert str(tmp_path / "pachi") in installed_engines()["Pachi"]


def test_every_page_reads_well(window):
    saved_run("go", 9, snapshots=[0, *(int(10 * 1.8**it) for it in range(14))])
    open_run(window, "1 · Go 9×9")
    assert window.can_click("0:00")
    window.check_text()
    window.click("Watch a match")
    window.click("A GTP engine")
    window.check_text()
    window.press("Esc")
    window.click("New run")
    window.check_text()
