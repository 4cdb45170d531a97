"""python -m benchmarks.fuzz {gtp,records,options} --minutes 10: no crash, no hang. For Linux."""

import argparse
import faulthandler
import resource
import sys
import time
import traceback
from collections import Counter
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.fuzz import TARGETS, case_of, checker_of

CASE_SECONDS = 60  # on the clock, and enough for the first case to compile the engine
ADDRESS_SPACE = 6 << 30  # threads and libraries reserve far more than they use
MOST_MEGABYTES = 1500  # in use
FAILED = "FAILED"


def peak_megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10


def fuzz(target: str, seed: int, first: int, seconds: float, folder: Path) -> Counter[str]:
    endings: Counter[str] = Counter()
    slowest = 0.0, first
    with checker_of(target, folder) as check, (folder / "case").open("w") as note:
        print(f"If this dies or hangs, {note.name} holds the number to give as --first.")
        deadline = time.monotonic() + seconds
        for number in count(first):
            print(number, file=note, end="\r", flush=True)
            note.seek(0)
            faulthandler.dump_traceback_later(CASE_SECONDS, exit=True)
            case, started = case_of(target, seed, number), time.process_time()
            try:
                endings[check(case)] += 1
            except Exception:
                endings[FAILED] += 1
                print(f"Case {number}: {case!r:.600}\n{traceback.format_exc(-4)[-1500:]}")
            slowest = max(slowest, (time.process_time() - started, number))
            if peak_megabytes() > MOST_MEGABYTES:
                sys.exit(f"Case {number} took the memory past {MOST_MEGABYTES} MB.")
            if time.monotonic() > deadline:
                break
        faulthandler.cancel_dump_traceback_later()
    print(f"The slowest was case {slowest[1]}, with {slowest[0]:.1f} s of processor.")
    return endings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--minutes", type=float, default=10, help="0 runs one case")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    given = parser.parse_args()
    faulthandler.enable()
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
    with TemporaryDirectory() as folder:
        endings = fuzz(given.target, given.seed, given.first, 60 * given.minutes, Path(folder))
    print(
        f"{endings.total():,} cases ({', '.join(f'{n:,} {it}' for it, n in endings.most_common())})"
        f", {endings[FAILED]} failed; {time.process_time():.0f} s of processor"
        f", {peak_megabytes()} MB at most."
    )
    sys.exit(endings[FAILED] > 0)


if __name__ == "__main__":
    main()
