"""kosumi demo"""

import inspect
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.refusal import Refusal
from training.demos.catalogue import DEMOS, Family, find_demo
from training.demos.settings import LARGEST_SEED, SETTINGS, SWITCHES
from ui.cli.output import JsonFlag, print_json

if TYPE_CHECKING:
    from training.demos.run import Run


def demo(
    name: Annotated[str, typer.Argument(help=", ".join(DEMOS))] = "",
    headless: Annotated[bool, typer.Option("--headless", help="Train in the terminal.")] = False,
    seed: Annotated[int, typer.Option(min=0, max=LARGEST_SEED)] = 1,
    env: Annotated[str, typer.Option(help="Another gymnasium environment's id.")] = "",
    steps: Annotated[int | None, typer.Option(min=1, help="Give up after this many.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="Save the curves, a rollout and the agent in this folder.")
    ] = None,
    load: Annotated[Path | None, typer.Option(help="Watch or score a saved agent.")] = None,
    as_json: JsonFlag = False,
    **settings: float | None,
) -> None:
    """Watch an algorithm learn. Each demo takes the settings that its algorithm has."""
    from training.demos.agent_file import load_agent
    from training.demos.run import Run

    changes = {setting: value for setting, value in settings.items() if value is not None}
    in_terminal = headless or as_json or out is not None
    if load:
        if changes or env or steps or out:
            raise Refusal("a saved agent is not trained again, so --load takes no settings")
        run = load_agent(load)
        if name and find_demo(name).name != run.demo.name:
            raise Refusal("{path} is an agent of {demo}", path=load, demo=run.demo.name)
    else:
        if in_terminal and not name:
            raise Refusal("name a demo: {known}", known=", ".join(DEMOS))
        chosen = find_demo(name or "dqn")
        chosen = chosen.on(env or chosen.task.env).changed(**changes)
        run = Run(replace(chosen, budget=steps or chosen.budget), seed)

    if not in_terminal:
        _open_window(run)
    elif load:
        _score(run, seed, as_json)
    else:
        _train(run, out, as_json)


def _open_window(run: Run) -> None:
    from training.demos.worlds import Worlds
    from ui.window.app import open_window

    if not run.demo.on_its_own_task:
        Worlds(run.demo, 1, run.seed)  # refuses an unsuitable environment before a window opens
    open_window("demos", first=run)


def _score(run: Run, seed: int, as_json: bool) -> None:
    from training.demos.algorithms import build_agent, load_weights
    from training.demos.evaluation import EPISODES, Examiner

    examiner = Examiner(run.demo, seed)
    agent = build_agent(run.demo, examiner.worlds, seed)
    load_weights(agent, run.snapshots[run.steps])
    score = examiner.score(agent.predict)
    if as_json:
        print_json(steps=run.steps, score=score)
    else:
        print(f"{run.demo.title} after {run.steps:,} steps: {score:.6g} over {EPISODES} episodes")


def _train(run: Run, out: Path | None, as_json: bool) -> None:
    from training.demos.loop import Training
    from training.demos.progress import Outcome
    from training.files import require_room
    from ui.cli.progress_bar import progress_bar

    training = Training(run.demo, run.seed)
    if out:
        require_room(out)
    with progress_bar(hidden=as_json) as show:
        for progress in training:
            run.add(progress, training.agent.weights())
            share = progress.steps / run.demo.budget
            show(share, f"{run.demo.title} · {progress.steps:,} steps · score {run.score:.6g}")
            if as_json and "score" in progress.measures:
                print_json(steps=progress.steps, **progress.measures)

    failed = bool(run.outcome and run.outcome.is_breakdown)
    if as_json:
        solved, seconds = run.outcome is Outcome.SOLVED, round(progress.seconds, 3)
        print_json(
            solved=solved, seconds=seconds, steps=progress.steps, score=run.score, end=run.outcome
        )
    elif not failed:
        _print_values(run)
        print(f"{run.verdict()} Last score: {run.score:.6g}.")
    if out:
        _export(run, out)
    if failed:
        raise Refusal("{verdict}", verdict=run.verdict())


def _print_values(run: Run) -> None:
    if run.demo.family is Family.PLANNING:
        weights = run.snapshots[run.steps]
        print("state  random policy  optimal policy  best action")
        for state, (value, q) in enumerate(
            zip(weights["random_values"], weights["q"], strict=True)
        ):
            print(f"{state:5}  {value:13.4f}  {q.max():14.4f}  {q.argmax():11}")


def _export(run: Run, folder: Path) -> None:
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    from training.demos.export import export_run

    export_run(run, folder)
    typer.echo(f"Saved in {folder}", err=True)


def _with_setting_options(command: Any) -> None:
    """Typer reads options from a signature, so put one there for each setting."""
    kinds: dict[str, tuple[Any, str]] = {
        name: (int if it.whole else float, f"{it.label}, from {it.low:.10g} to {it.high:.10g}.")
        for name, it in SETTINGS.items()
    }
    kinds |= {name: (bool, f"DQN: {label}.") for name, label in SWITCHES.items()}
    *parameters, _ = inspect.signature(command).parameters.values()
    for name, (kind, text) in kinds.items():
        option: Any = Annotated[kind | None, typer.Option(help=text)]
        parameters.append(
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=option)
        )
    command.__signature__ = inspect.Signature(parameters)


_with_setting_options(demo)
