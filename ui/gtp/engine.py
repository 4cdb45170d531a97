"""The commands that take thought: moves, the count and analysis."""

import math
import time
from collections.abc import Iterator
from dataclasses import replace

from ai.engine.analysis import Analysis, Candidate
from ai.engine.player import EnginePlayer
from ai.engine.search import Budget, Stop
from game.go import scoring
from game.go.editing import resumed
from game.go.seki import chains_in_seki
from game.rules import FIRST, SECOND
from ui.gtp.board import Board
from ui.gtp.clock import Clock
from ui.gtp.protocol import Failure, colour, integer

FIRST_REPORT = Budget(visits=16)  # so that even analysis interrupted at once says something
DEFAULT_CENTISECONDS = 50


class Engine:
    def __init__(self, player: EnginePlayer, has_own_budget: bool, interrupted: Stop) -> None:
        """Without a budget of its own, the player takes the time that the clock allows."""
        self.board = Board()
        self._player, self._budget, self._has_own_budget = player, player.budget, has_own_budget
        self._interrupted = interrupted
        self._full_clock: Clock | None = None
        self._clocks: dict[int, Clock] = {}

    def boardsize(self, size: int) -> None:
        self.board.boardsize(size)
        self._wind_clocks()

    def clear_board(self) -> None:
        self.boardsize(self.board.position.setup.size)

    def time_settings(self, main: float, period: float, stones: int) -> None:
        if min(main, period, stones) < 0:
            raise Failure("syntax error")
        is_unlimited = period > 0 and stones == 0
        clock = Clock(period, stones, main) if main else Clock(period, stones, period, stones)
        self._full_clock = None if is_unlimited else clock
        self._wind_clocks()

    def time_left(self, side: int, seconds: float, stones: int) -> None:
        clock = self._clocks.setdefault(side, Clock(0, 0, seconds))
        clock.left, clock.stones = seconds, max(stones, 0)

    def _wind_clocks(self) -> None:
        full = self._full_clock
        self._clocks = {side: replace(full) for side in (FIRST, SECOND)} if full else {}

    def reg_genmove(self, side: int) -> str:
        position, budget = self.board.turned_to(side), self._budget
        if clock := self._clocks.get(side):
            allowed = clock.allowance(int((position.stones == 0).sum()))
            own = budget.seconds if self._has_own_budget else math.inf
            budget = budget._replace(seconds=min(allowed, own))
        self._player.budget = budget
        move = self._player.choose(position).move
        return "resign" if move is None else position.move_name(move)

    def genmove(self, side: int) -> str:
        started = time.perf_counter()
        answer = self.reg_genmove(side)
        if answer != "resign":
            self.board.play(side, answer)
        if side in self._clocks:
            self._clocks[side].spend(time.perf_counter() - started)
        return answer

    def genmove_cleanup(self, side: int) -> str:
        """A move that passes only once the opponent's dead stones are captured."""
        usual, self._player.capture_dead = self._player.capture_dead, True
        try:
            return self.genmove(side)
        finally:
            self._player.capture_dead = usual

    def final_score(self) -> str:
        position = self.board.position
        dead = self._player.judge.dead_stones(position)
        surplus_komi = self.board.given_komi - position.setup.komi
        return scoring.result_text(scoring.count(position, dead).margin - surplus_komi)

    def final_status_list(self, status: str) -> str:
        if status not in ("alive", "dead", "seki"):
            raise Failure("syntax error")
        position = self.board.position
        dead = self._player.judge.dead_stones(position)
        seki = {chain.stones for chain in chains_in_seki(position, dead)}

        def status_of(stones: frozenset[int]) -> str:
            return "dead" if stones <= dead else "seki" if stones in seki else "alive"

        return "\n".join(
            " ".join(map(position.move_name, sorted(chain.stones)))
            for chain in scoring.chains(position)
            if status_of(chain.stones) == status
        )

    def lz_analyze(self, *words: str) -> Iterator[str]:
        """Takes [colour] [[interval] centiseconds], and reports until the next command."""
        rest = [word for word in words if word.lower() != "interval"]
        side = colour(rest.pop(0)) if rest and rest[0].isalpha() else self.board.position.to_play
        if len(rest) > 1:
            raise Failure("syntax error")
        return self._reports(side, max(integer(rest[0]) if rest else DEFAULT_CENTISECONDS, 1) / 100)

    def _reports(self, side: int, seconds: float) -> Iterator[str]:
        position, search = resumed(self.board.turned_to(side)), self._player.search
        yield _info_line(search.run(position, FIRST_REPORT))
        while not self._interrupted():
            if search.is_full:
                time.sleep(0.02)
            else:
                yield _info_line(search.run(position, Budget(seconds=seconds), self._interrupted))


def _info_line(analysis: Analysis) -> str:
    name = analysis.position.move_name

    def info(order: int, it: Candidate) -> str:
        lower_bound = max(it.win_rate - (it.utility - it.lower_bound) / 2, 0)
        return (
            f"info move {name(it.move)} visits {it.visits} winrate {1e4 * it.win_rate:.0f} "
            f"prior {1e4 * it.prior:.0f} lcb {1e4 * lower_bound:.0f} order {order} "
            f"pv {' '.join(map(name, it.line))}"
        )

    return " ".join(info(order, it) for order, it in enumerate(analysis.candidates))
