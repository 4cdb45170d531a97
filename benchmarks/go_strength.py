"""Go matches against the peers, and between levels and threads.

Each is a `kosumi match`, which is given any other options, such as --out and --seed.
"""

import argparse
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

GNU_GO = "/usr/games/gnugo"
GNU_GO_OPTIONS = "--mode gtp --level 10 --chinese-rules --positional-superko"
KATAGO_SETTINGS = """\
numSearchThreads = 1
numEigenThreadsPerModel = 1
ponderingEnabled = false
maxTime = {seconds}
maxBoardSizeForNNBuffer = 9
requireMaxBoardSize = true
koRule = POSITIONAL
scoringRule = AREA
taxRule = NONE
multiStoneSuicideLegal = false
hasButton = false
whiteHandicapBonus = N
friendlyPassOk = false
allowResignation = true
resignThreshold = -0.98
resignConsecTurns = 4
logAllGTPCommunication = false
logSearchInfo = false
logToStderr = false
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "trial", choices=("gnugo", "5x5", "7x7", "handicap", "katago", "ladder", "level", "threads")
    )
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.1, help="a move")
    parser.add_argument("--model", default="shipped")
    parser.add_argument("--level", type=int, default=5, help="the one that plays GNU Go")
    parser.add_argument("--gnugo", default=GNU_GO)
    parser.add_argument("--katago", default="katago")
    parser.add_argument("--katago-model")
    given, for_match = parser.parse_known_args()

    def play(ours: str, theirs: str, *options: str) -> None:
        command = ["main.py", "match", "go", ours, theirs, *options, *for_match]
        subprocess.run([sys.executable, *command, "--games", str(given.games)], check=True)

    kosumi = f"kosumi:model={given.model}"
    timed = f"{kosumi},seconds={given.seconds}"
    gnu_go = f"gtp:{shlex.quote(given.gnugo)} {GNU_GO_OPTIONS} --capture-all-dead"
    match given.trial:
        case "gnugo":
            play(timed, gnu_go, "--openings")
        case "5x5":
            play(timed, f"{gnu_go} --never-resign", "--size=5", "--komi=0", "--side=black")
        case "7x7":
            play(timed, gnu_go, "--size=7", "--komi=9", "--openings")
        case "handicap":
            play(timed, gnu_go, "--handicap=2", "--side=white")
        case "level":
            play(f"{kosumi},level={given.level}", gnu_go, "--openings")
        case "threads":
            play(f"{timed},threads=2", timed, "--openings")
        case "ladder":
            levels = [f"{kosumi},level={level}" for level in range(1, 10)] + [timed]
            for lower, higher in zip(["random", *levels], levels, strict=False):
                play(higher, lower)
        case "katago":
            with tempfile.TemporaryDirectory() as folder:
                settings = Path(folder) / "gtp.cfg"
                settings.write_text(KATAGO_SETTINGS.format(seconds=given.seconds))
                katago = [
                    given.katago,
                    "gtp",
                    "-model",
                    given.katago_model,
                    "-config",
                    str(settings),
                ]
                play(timed, f"gtp:{shlex.join(katago)}", "--openings")


if __name__ == "__main__":
    main()
