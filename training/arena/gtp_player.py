"""Any GTP engine, as a player of Go."""

import threading
from itertools import pairwise

import numpy as np

from ai.engine.player import Decision
from ai.engine.search import Stop, never
from game.position import Position
from game.refusal import Refusal
from game.rules import FIRST, SECOND
from training.arena.gtp_process import Cancelled, CommandRejected, EngineFault, GtpProcess

PATIENCE = 120.0
COLOURS = {FIRST: "b", SECOND: "w"}
CLEAN_UP = "kgs-genmove_cleanup"  # a move that does not pass until the dead stones are captured


class GtpPlayer:
    """Starts the engine and waits for it to answer. Whoever makes one must close it."""

    def __init__(self, command: str, patience: float = PATIENCE, stop: Stop = never) -> None:
        self._engine = GtpProcess(command, patience)
        self._told: list[str] = []  # the commands that built the engine's board
        self._lock = threading.Lock()
        try:
            self.name = self._engine.name = self._engine.ask("name", stop)[:40] or self._engine.name
            self._known = self._engine.ask("list_commands", stop).split()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._engine.close()

    def choose(self, position: Position, stop: Stop = never) -> Decision:
        passes = [move == position.pass_move for move in position.moves()]
        is_resumed = (True, True) in pairwise(passes)
        genmove = CLEAN_UP if is_resumed and CLEAN_UP in self._known else "genmove"
        with self._lock:
            try:
                answer = self._ask_about(position, f"{genmove} {COLOURS[position.to_play]}", stop)
            except Cancelled:
                return Decision(position.pass_move)
            if answer.lower() == "resign":
                return Decision(None)
            move = self._legal_move(position, answer)
            self._told = _commands_for(position.play(move))
            return Decision(move)

    def dead_stones(self, position: Position) -> frozenset[int] | None:
        """The engine's own opinion, if it gives one."""
        with self._lock:
            try:
                names = self._ask_about(position, "final_status_list dead", never).split()
            except CommandRejected:
                return None
        on_stones = {position.move_name(it): it for it in np.flatnonzero(position.stones).tolist()}
        return frozenset(on_stones[it] for it in map(str.upper, names) if it in on_stones)

    def _ask_about(self, position: Position, question: str, stop: Stop) -> str:
        commands, told = _commands_for(position), self._told
        self._told = []  # if this goes wrong half way, the next call builds the board afresh
        for command in commands[len(told) if commands[: len(told)] == told else 0 :]:
            self._engine.ask(command, stop)
        return self._engine.ask(question, stop)

    def _legal_move(self, position: Position, answer: str) -> int:
        try:
            move = position.parse_move(answer[:20])
            position.play(move)
        except Refusal as cause:
            message = "{name} played an illegal move, {move!r}: {cause}"
            raise EngineFault(message, name=self.name, move=answer[:20], cause=cause) from cause
        return move


def _commands_for(position: Position) -> list[str]:
    history = position.history()
    start, (size, komi, handicap) = history[0], position.setup
    commands = [f"boardsize {size}", "clear_board", f"komi {komi:g}"]
    stones = [(int(side), cell) for cell, side in enumerate(start.stones.flat) if side]
    if handicap >= 2 and [side for side, _ in stones] == [FIRST] * handicap:
        commands.append(" ".join(["set_free_handicap", *(start.move_name(it) for _, it in stones)]))
        stones = []
    moves = zip((step.to_play for step in history), position.moves(), strict=False)
    plays = (f"play {COLOURS[side]} {start.move_name(move)}" for side, move in [*stones, *moves])
    return [*commands, *plays]
