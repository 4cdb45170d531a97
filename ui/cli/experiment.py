"""kosumi experiment"""

from pathlib import Path
from typing import Annotated

import typer

from training.demos.experiments import DEFAULT_SEEDS, EXPERIMENTS, MOST_SEEDS, find_experiment
from training.demos.settings import LARGEST_SEED
from training.files import require_room
from ui.cli.output import JsonFlag, print_json


def experiment(
    name: Annotated[str, typer.Argument(help=", ".join(EXPERIMENTS))],
    out: Annotated[Path, typer.Option(help="The folder for the PNG and CSV files.")],
    seeds: Annotated[int, typer.Option(min=1, max=MOST_SEEDS, help="How many.")] = DEFAULT_SEEDS,
    seed: Annotated[int, typer.Option(min=0, max=LARGEST_SEED, help="The first.")] = 1,
    as_json: JsonFlag = False,
) -> None:
    """Compare algorithms or settings over several seeds."""
    chosen = find_experiment(name)
    require_room(out)

    from training.demos.export_findings import export_findings
    from training.demos.findings import Findings
    from training.demos.trials import run_experiment
    from ui.cli.progress_bar import progress_bar

    findings = Findings(chosen, range(seed, seed + seeds))
    with progress_bar(hidden=as_json) as show:
        show(0, chosen.title)
        for trial in run_experiment(chosen, findings.seeds):
            findings.trials.append(trial)
            show(findings.share_done, f"{chosen.title} · {trial.variant} · seed {trial.seed}")
            # It saves after each seed, so that Ctrl+C loses little.
            if len(findings.trials) % len(findings.variants) == 0:
                export_findings(findings, out)

    if as_json:
        print_json(standings=[it._asdict() for it in findings.standings()], folder=str(out))
        return
    print(f"{f'Median (seeds: {seeds})':20} {'last score':>10} {'mean score':>10}  stopped early")
    for variant, final, mean, failures in findings.standings():
        print(f"{variant:20} {final:10.4g} {mean:10.4g}  {failures:13}")
    print(f"Saved in {out}")
