import shutil

import numpy as np
import pytest

from ai.engine.model import load_model
from game.refusal import Refusal
from game.tictactoe import RULES
from training.selfplay.folder import METRICS, RunFolder
from training.selfplay.samples import sample_type

ROW = dict.fromkeys(METRICS, 1.5)


@pytest.fixture
def saved(tmp_path):
    folder = RunFolder(tmp_path)
    folder.add_metrics(ROW)
    return folder, tmp_path / "metrics.csv"


def test_metrics_saved_by_a_spreadsheet_read_the_same(saved):
    folder, path = saved
    path.write_text(path.read_text().upper().replace(",", ", ") + ",,,\n \n", "utf-8-sig")
    assert folder.metrics() == [ROW]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("games,", "", "no column games"), ("1.5", "N/A", "N/A"), ("\n", ",,\n", "one name")],
)
def test_edited_metrics_are_refused_with_the_cause_and_left_alone(saved, old, new, cause):
    folder, path = saved
    edited = path.read_text().replace(old, new)
    path.write_text(edited)
    with pytest.raises(Refusal, match=cause):
        folder.add_metrics(ROW)
    assert path.read_text() == edited


def test_a_column_that_someone_added_is_kept(saved):
    folder, path = saved
    header, row = path.read_text().split()
    path.write_text(f"My notes,{header}\ngood,{row}\n")
    folder.add_metrics(ROW)
    assert folder.metrics() == [ROW, ROW]
    assert path.read_text().split("\n")[:2] == [f"My notes,{header}", f"good,{row}"]


def test_a_copy_among_the_positions_is_left_alone(tmp_path):
    folder, samples = RunFolder(tmp_path), np.zeros(3, sample_type(RULES))
    samples["size"] = 3
    folder.save_positions(samples, played=3, window=3)
    copy = shutil.copy(*tmp_path.glob("positions/*"), tmp_path / "positions" / "0003 2.npy")
    folder.save_positions(samples, played=6, window=3)
    assert len(list(folder.positions(RULES))) == 1
    assert copy.exists()


def test_a_run_that_lost_its_run_json_reopens_for_its_own_game(tmp_path):
    folder = RunFolder(tmp_path)
    folder.save_snapshot(0, load_model("tictactoe"))
    with pytest.raises(Refusal, match="plays tictactoe"), folder.claimed("go"):
        pass
    with folder.claimed("tictactoe"):
        assert folder.game() == "tictactoe"
