import os
import subprocess
import sys
from pathlib import Path

RUN_THE_NETWORK = """
import numpy
from ai.engine.evaluator import Evaluator
from ai.engine.model import load_model
Evaluator(load_model("tictactoe").graph)(numpy.zeros((1, 9, 4), numpy.uint8), (3, 3))
"""


def test_onnxruntime_keeps_no_telemetry(tmp_path):
    inherited = {name: it for name, it in os.environ.items() if not name.startswith(("ORT_", "CI"))}
    environment = inherited | {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    root = Path(__file__).parents[3]
    subprocess.run([sys.executable, "-c", RUN_THE_NETWORK], env=environment, cwd=root, check=True)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
