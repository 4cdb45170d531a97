import pytest

from game.refusal import Refusal
from training.selfplay.folder import METRICS, RunFolder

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
    [("\n", ",2\n", "first row"), ("games,", "", "first row"), ("1.5", "N/A", "N/A")],
)
def test_edited_metrics_are_refused_with_the_cause_and_left_alone(saved, old, new, cause):
    folder, path = saved
    edited = path.read_text().replace(old, new)
    path.write_text(edited)
    with pytest.raises(Refusal, match=cause):
        folder.add_metrics(ROW)
    assert path.read_text() == edited
