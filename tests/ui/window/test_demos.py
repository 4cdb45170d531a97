"""The demos screen, with a real worker. Starting one is slow, so each test goes a long way."""

import time
from dataclasses import replace

import numpy as np
import pytest

from training.demos.catalogue import DEMOS
from training.demos.charts import charts_for
from training.demos.experiments import EXPERIMENTS
from training.demos.findings import Trial
from training.demos.loop import Training
from training.demos.messages import Frame
from training.demos.progress import Progress, curve
from training.demos.run import Run
from training.demos.settings import MEANINGS
from training.language import set_language, tr
from ui.window.screens.demos.menu import MENU
from ui.window.screens.demos.worker_line import WorkerLine


def open_demo(window, name):
    return window.open("demos", first=Run(DEMOS[name], seed=1))


def linger(window, seconds):
    until = time.monotonic() + seconds
    window.wait_until(lambda: time.monotonic() > until)


def test_a_demo_trains_replays_exports_and_is_watched_again(window, tmp_path):
    screen = open_demo(window, "q-learning")
    window.wait_for("Solved in")
    headless = list(Training(DEMOS["q-learning"], seed=1))
    assert curve(screen.page.run.records, "return") == curve(headless, "return")

    stage = screen.page.stage
    window.click("0 steps")
    window.wait_until(lambda: stage.frame.per_action == [0, 0, 0, 0])
    window.click("curve", across=0.99)
    window.wait_until(lambda: stage.frame.steps == 0 and stage.frame.value < -12.9)
    assert stage.pinned == screen.page.run.steps

    window.click("Export")
    window.type("mine")
    window.press("Enter")
    window.wait_for("Exported to")
    saved = {it.name for it in (tmp_path / "mine").iterdir()}
    assert saved == {"agent.safetensors", "curves.csv", "curves.png", "rollout.gif"}

    window.click("Markov decision process")
    window.wait_for("16.847")
    window.drop(tmp_path / "mine" / "agent.safetensors")
    window.wait_for("A saved agent")
    window.wait_until(lambda: screen.page.stage.frame and screen.page.stage.frame.state == 24)

    worker = screen.line.link.process
    window.press("Esc")
    assert worker.wait(timeout=10) is not None


def test_controls_slow_pause_reseed_and_break_a_run(window):
    screen = open_demo(window, "dqn")
    page = screen.page
    window.click("Slow the training", across=0.99)
    window.wait_until(lambda: page.run.steps > 1000 and page.stage.frame.steps)
    window.click("Pause")
    linger(window, 0.5)
    before = page.run.steps, page.stage.frame.steps
    linger(window, 0.3)
    assert (page.run.steps, page.stage.frame.steps) == before
    window.click("Slow the training", across=0)
    window.press("Space")
    window.wait_until(lambda: page.run.steps > before[0])

    window.click("Learning rate", across=0.99)
    window.click("Target sync", across=0)
    assert window.sees("Press Restart") and window.sees("Updates between copies")
    window.click("Seed 1")
    window.press("Enter")
    window.wait_for("Diverged at step")
    assert window.sees("Try setting Learning rate") and window.sees("Previous run")
    assert (page.run.seed, page.previous.seed) == (2, 1)
    window.click("Restart")
    assert page.previous.seed == 1  # not the run that diverged
    assert window.sees("Solved at 475")

    window.click("Seed 2")
    window.type("9" * 5000)  # too long even for `int`
    window.press("Enter")
    assert window.sees("A seed is a whole number")


def test_a_dead_worker_is_explained_and_replaced(window):
    screen = open_demo(window, "mdp")
    screen.line.send("no_such_command")
    window.wait_for("The worker stopped: AttributeError")
    window.click("Restart")
    window.wait_for("Converged")


def test_the_cruise_cars_goal_follows_a_click_and_an_experiment_fills_in(window):
    screen = window.open("demos", first=Run(replace(DEMOS["cruise-car"], budget=1), seed=1))
    window.wait_until(lambda: window.can_click("field"))

    def colour_at(across, down):
        pixels = screen.page.stage.frame.pixels
        return tuple(pixels[int(down * len(pixels)), int(across * len(pixels[0]))])

    window.click("field", across=0.5, down=0.05)
    window.wait_until(lambda: colour_at(0.5, 0.05) == (0x4C, 0xC2, 0xB0))
    window.click("Drop an obstacle")
    window.click("field", across=0.95, down=0.95)
    window.wait_until(lambda: colour_at(0.95, 0.95) == (0x32, 0x39, 0x46))

    screen.choose(replace(EXPERIMENTS["shaping"], xs=(0, 200)))
    window.wait_for("5 of 5 seeds finished")
    assert window.sees("Shaped reward") and window.sees("Random policy")
    assert not window.can_click("Pause")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_page_fits(window, monkeypatch, language):
    monkeypatch.setattr(WorkerLine, "_connect", lambda _: None)
    screen = window.open("demos")
    window.app.change_settings(language=language)
    for size in [(1024, 640), (2560, 1440)]:
        for entry in [*DEMOS.values(), *EXPERIMENTS.values()]:
            screen.choose(entry)
            (fill_demo if entry.name in DEMOS else fill_experiment)(screen.page)
            window.resize(size)
            assert window.text_faults() == [], entry.name


def test_the_menu_has_every_demo_and_experiment():
    assert {it.name for group in MENU.values() for it in group} >= {*DEMOS, *EXPERIMENTS}


def test_every_description_has_its_chinese(home_folder):
    set_language("zh")
    assert [it.name for it in (DEMOS | EXPERIMENTS).values() if tr(it.about) == it.about] == []
    meanings = {MEANINGS[name] for demo in DEMOS.values() for name in demo.controls}
    assert [it for it in meanings if tr(it) == it] == []


def fill_demo(page):
    states, actions = (4, 2) if page.name == "mdp" else (48, len(page.demo.task.actions))
    weights = {"q": np.full((states, actions), -123.4), "random_values": np.zeros(states)}
    measures = {it: -123.4 for chart in charts_for(page.demo) for it in chart.measures}
    for steps in range(0, 130_000, 12_345):
        page.run.add(Progress(steps, 1, measures), weights)
    page.receive(Frame(np.zeros((40, 60, 3), np.uint8), [-0.5] * actions, -123.4, 0, 999, -1234.5))


def fill_experiment(page):
    curves = {it.measures[0]: page.experiment.xs for it in page.experiment.charts}
    for variant in page.findings.variants:
        page.receive(Trial(variant, 1, curves, failed=True))
