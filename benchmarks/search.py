"""Visits a second of the shipped network's search, on one thread and on two."""

from ai.engine.evaluator import Evaluator
from ai.engine.guided import GuidedSearch
from ai.engine.model import load_model
from ai.engine.search import Budget
from game.go.rules import RULES
from game.position import Position

SECONDS = 0.2


def main() -> None:
    evaluator = Evaluator(load_model("go").graph)
    guide, positions = GuidedSearch(evaluator, seed=1), [Position.start(RULES)]
    for _ in range(40):
        positions.append(positions[-1].play(guide.run(positions[-1], Budget(100)).best_move))
    visits = {1: 0, 2: 0}
    for position in positions[::2]:
        for threads in visits:
            visits[threads] += (
                GuidedSearch(evaluator, threads).run(position, Budget(seconds=SECONDS)).visits
            )
    for threads, total in visits.items():
        rate = total / SECONDS / len(positions[::2])
        print(f"{threads} thread(s): {rate:,.0f} visits a second, {total / visits[1]:.2f}×")


if __name__ == "__main__":
    main()
