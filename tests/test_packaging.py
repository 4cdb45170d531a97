import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_requirements_hold_what_the_package_depends_on():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    required = (ROOT / "requirements.txt").read_text("utf-8").split()
    unpinned = [it for it in project["dependencies"] if not it.startswith("torch")]
    assert set(unpinned) <= set(required)
