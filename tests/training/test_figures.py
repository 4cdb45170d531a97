import warnings

import pytest
from PIL import Image

from training.figures import saved_figure


def test_chinese_and_dollar_signs_are_drawn_as_text(tmp_path):
    path = tmp_path / "figure.png"
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # matplotlib warns of each missing glyph
        with saved_figure(path, columns=2, title="围棋 ε") as (left, right):
            left.plot([-1, 2], label=r"$\not_mathtext{$")
            left.legend()
            right.set_xlabel("环境步数")
    with Image.open(path) as picture:
        assert picture.format == "PNG"


def test_a_failed_drawing_keeps_the_earlier_figure(tmp_path):
    path = tmp_path / "figure.png"
    path.write_bytes(b"earlier")
    with pytest.raises(ValueError, match="dimension"), saved_figure(path) as (axes,):
        axes.plot([1, 2], [1])
    assert path.read_bytes() == b"earlier"
