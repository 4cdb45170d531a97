"""Reading commands, and answering each in turn."""

import inspect
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from queue import Queue
from typing import Any

from ai.engine.player import EnginePlayer
from ui.gtp.engine import Engine
from ui.gtp.protocol import Command, Failure, colour, integer, parse_command, real, vertex
from ui.printable import printable

VERSION = "0.3.0"
READ_AHEAD = 1000  # commands


class Server:
    def __init__(self, player: EnginePlayer, has_own_budget: bool = True) -> None:
        self._inbox: Queue[Command | None] = Queue(READ_AHEAD)
        engine = Engine(player, has_own_budget, interrupted=lambda: not self._inbox.empty())
        board = engine.board
        # Each command's function, and then how to read each of its arguments.
        self._commands: dict[str, tuple[Callable[..., Any], ...]] = {
            "protocol_version": (lambda: "2",),
            "name": (lambda: "Kosumi",),
            "version": (lambda: VERSION,),
            "known_command": (lambda name: str(name in self._commands).lower(), str.lower),
            "list_commands": (lambda: "\n".join(self._commands),),
            "quit": (lambda: None,),
            "boardsize": (engine.boardsize, integer),
            "clear_board": (engine.clear_board,),
            "komi": (board.komi, real),
            "fixed_handicap": (board.fixed_handicap, integer),
            "place_free_handicap": (board.place_free_handicap, integer),
            "set_free_handicap": (board.set_free_handicap, vertex),
            "play": (board.play, colour, vertex),
            "genmove": (engine.genmove, colour),
            "reg_genmove": (engine.reg_genmove, colour),
            "kgs-genmove_cleanup": (engine.genmove_cleanup, colour),
            "undo": (board.undo,),
            "time_settings": (engine.time_settings, real, real, integer),
            "time_left": (engine.time_left, colour, real, integer),
            "final_score": (engine.final_score,),
            "final_status_list": (engine.final_status_list, str.lower),
            "loadsgf": (board.loadsgf, str, integer),
            "showboard": (board.showboard,),
            "lz-analyze": (engine.lz_analyze, str),
        }

    def serve(self, lines: Iterable[str], write: Callable[[str], object]) -> None:
        """Until `quit` or the end of the lines, which are read ahead so that they can interrupt."""
        threading.Thread(target=self._listen, args=(lines,), daemon=True).start()
        while command := self._inbox.get():
            for text in self._answer(command):
                write(text)

    def _listen(self, lines: Iterable[str]) -> None:
        try:
            for command in filter(None, map(parse_command, lines)):
                if command.name == "quit":
                    self._inbox.put(command._replace(arguments=[]))
                    break
                self._inbox.put(command)
        finally:
            self._inbox.put(None)

    def _answer(self, command: Command) -> Iterator[str]:
        try:
            outcome = self._run(command)
        except Failure as error:
            if error.detail:
                print(printable(error.detail), file=sys.stderr)
            yield f"?{command.id} {error}\n\n"
            return
        if isinstance(outcome, Iterator):
            yield f"={command.id} \n"
            yield from (f"{line}\n" for line in outcome if line)
            yield "\n"
        else:
            yield f"={command.id} {outcome or ''}\n\n"

    def _run(self, command: Command) -> str | Iterator[str] | None:
        if command.name not in self._commands:
            raise Failure("unknown command")
        function, *readers = self._commands[command.name]
        try:
            inspect.signature(function).bind(*command.arguments)
        except TypeError as error:
            raise Failure("syntax error") from error
        return function(*(read(word) for read, word in zip(cycle(readers), command.arguments)))
