import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from game.refusal import Refusal
from training.link import Link
from training.selfplay.folder import RunFolder
from training.selfplay.history import read_history

WINDOW = """
import sys
from pathlib import Path
from training.link import Link
from training.selfplay.plan import Plan, Status

link = Link("training.selfplay.worker")
link.send("train", Plan("tictactoe", 5, Path(sys.argv[1]), actors=1), "en")
for reply in link.replies():
    if isinstance(reply, Status) and reply.tally.games:
        print(reply.tally.games, "torch" in sys.modules, flush=True)
"""


def living_members(session):
    members = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, _, its_session, *_ = path.read_text().rpartition(")")[2].split()
            members += [path.parent.name] * (int(its_session) == session and state != "Z")
    return members


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_when_the_window_is_killed_the_run_is_saved_and_no_process_is_left(tmp_path):
    command = [sys.executable, "-c", WINDOW, str(tmp_path)]
    root = Path(__file__).parents[3]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, cwd=root, start_new_session=True
    ) as window:
        games, has_torch = window.stdout.readline().split()
        family = living_members(window.pid)
        window.kill()
    assert len(family) >= 3  # the window, the worker and an actor
    assert has_torch == b"False"
    deadline = time.monotonic() + 60
    while living_members(window.pid):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert read_history(RunFolder(tmp_path)).tally.games >= int(games)


def test_a_worker_that_crashes_reports_its_last_words():
    link = Link("training.no_such_worker")
    with pytest.raises(Refusal, match=r"No module named training\.no_such_worker"):
        list(link.replies())
    link.close()
