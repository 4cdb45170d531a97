"""A game in progress: turns, undo, counting, the result, and saving. It knows no window."""

from collections.abc import Callable, Iterable
from datetime import date
from enum import Enum, auto
from pathlib import Path

from ai.engine.model import load_model
from game import sgf
from game.go import scoring
from game.go.rules import HANDICAP_KOMI, fair_komi
from game.position import Position
from game.record import GameRecord, result_text
from game.refusal import Refusal
from game.rules import FIRST, SECOND, Setup
from ui.diagrams import diagram_of
from ui.saved_games import SavedGame, Slot, read_saved, unfinished
from ui.seats import Seat, Seats
from ui.stored import check, damaged


class Phase(Enum):
    PLAYING = auto()
    COUNTING = auto()
    OVER = auto()


def is_go(position: Position) -> bool:
    """Only Go has passes, captures, points, and dead stones to agree on."""
    return position.rules.name == "go"


def usual_setup(size: int, handicap: int = 0) -> Setup:
    """For Go. On 5×5 the fair komi is the whole board, with which Black could never win."""
    even = not handicap and fair_komi(size) < size * size
    return Setup(size, fair_komi(size) if even else HANDICAP_KOMI, handicap)


class LiveGame:
    def __init__(self, record: GameRecord, seats: Seats) -> None:
        self.record, self.seats = record, seats
        self.node = record.end
        self.dead: frozenset[int] | None = None  # None until the count has been judged
        self.resigned: int | None = None
        self.slot = Slot(record.rules.name)
        self._agreed = False

    @classmethod
    def starting_from(cls, position: Position, seats: Seats) -> LiveGame:
        record = GameRecord.leading_to(position)
        record.root.set_text("DT", date.today().isoformat())
        return cls(record, seats)

    @classmethod
    def continued(cls, game: str, complain: Callable[[Refusal], object]) -> LiveGame | None:
        """The latest unfinished game that can be read. Damaged ones are set aside and reported."""
        for path in unfinished(game):
            slot = Slot(game)
            slot.claim(path)
            try:
                if live := cls._restored(slot.path, game):
                    first, second = (_still_playable(it, game, complain) for it in live.seats)
                    live.seats, live.slot = (first, second), slot
                    return live
            except Refusal as refusal:
                complain(refusal)
        return None

    @classmethod
    def _restored(cls, path: Path, game: str) -> LiveGame | None:
        if not (saved := read_saved(path)):
            return None
        try:
            first, second = map(Seat.restored, saved.seats)
            live = cls(sgf.parse(saved.sgf), (first, second))
            rules, size = live.record.rules, live.record.setup.size
            check("sgf", saved.sgf, rules.name == game and size in rules.sizes)
            if saved.dead is not None and live.phase is Phase.COUNTING:
                live.mark_dead(saved.dead)
        except (Refusal, ValueError, TypeError, KeyError, AttributeError) as error:
            raise damaged(path, error) from error
        return live

    @property
    def position(self) -> Position:
        return self.node.position

    @property
    def positions(self) -> list[Position]:
        return [node.position for node in self.node.path()]

    @property
    def phase(self) -> Phase:
        if self.resigned or self._agreed:
            return Phase.OVER
        if self.position.is_over:
            return Phase.COUNTING if is_go(self.position) else Phase.OVER
        return Phase.PLAYING

    def seat(self, side: int) -> Seat:
        return self.seats[side == SECOND]

    @property
    def people(self) -> list[int]:
        """The sides that people play."""
        return [side for side in (FIRST, SECOND) if self.seat(side).is_person]

    @property
    def awaits_person(self) -> bool:
        return self.phase is Phase.PLAYING and self.position.to_play in self.people

    @property
    def awaits_engine(self) -> bool:
        return self.phase is Phase.PLAYING and not self.awaits_person

    @property
    def can_undo(self) -> bool:
        movers = (node.move.side for node in self.node.path() if node.move)
        return bool(self.resigned) or any(side in self.people for side in movers)

    @property
    def count(self) -> scoring.Count | None:
        return None if self.dead is None else scoring.count(self.position, self.dead)

    @property
    def margin(self) -> float:
        """The first player's, once the game has been played out."""
        count = self.count
        return count.margin if count else self.position.margin

    @property
    def result(self) -> str:
        """As SGF writes it. While counting, it follows the stones that are marked dead."""
        return result_text(self.position.rules, self.margin, self.resigned)

    def play(self, move: int) -> None:
        if self.phase is not Phase.PLAYING:
            raise Refusal("the game is over")
        self.node = self.node.play(move)

    def resign(self, side: int) -> None:
        self.resigned = side

    def undo(self) -> None:
        """Takes back a person's resignation, or else their last move and any reply to it."""
        if not self.can_undo:
            raise Refusal("there is no move to take back")
        own_resignation = self.resigned in self.people
        self.resigned, self.dead, self._agreed = None, None, False
        while self.node.parent and not own_resignation:
            taken, self.node = self.node, self.node.parent
            taken.remove()
            if taken.move and taken.move.side in self.people:
                break

    def mark_dead(self, cells: Iterable[int]) -> None:
        stones = self.position.stones.ravel().nonzero()[0].tolist()
        self.dead = frozenset(cells).intersection(stones)

    def toggle_dead(self, cell: int) -> None:
        if not self.position.stones.flat[cell]:
            raise Refusal("click a stone to mark it dead or alive")
        chain, dead = scoring.chain_at(self.position, cell).stones, self.dead or frozenset()
        self.dead = dead - chain if cell in dead else dead | chain

    def accept_count(self) -> None:
        self._agreed = True

    def as_sgf(self) -> bytes:
        for side in (FIRST, SECOND):
            self.record.set_player(side, self.seat(side).title())
        self.record.set_own_result(self.result if self.phase is Phase.OVER else "")
        return sgf.serialise(self.record)

    def save(self) -> None:
        """Stores the game for Continue, or in the library once it is over."""
        position = self.position
        if not self.can_undo:
            self.slot.clear()
        elif self.phase is Phase.OVER:
            self.slot.shelve(self.as_sgf())
        else:
            saved = SavedGame(
                sgf=self.as_sgf().decode(),
                seats=[seat.stored() for seat in self.seats],
                dead=None if self.dead is None else sorted(self.dead),
                diagram=diagram_of(position.stones),
                move_number=position.move_number,
                last_move=position.last_move,
            )
            self.slot.store(saved)


def _still_playable(seat: Seat, game: str, complain: Callable[[Refusal], object]) -> Seat:
    """A game outlives its opponent's model, such as a snapshot of a run that was deleted."""
    try:
        if seat.model:
            load_model(game, Path(seat.model))
    except Refusal as cause:
        complain(Refusal("Kosumi's own network takes over this game: {cause}", cause=cause))
        return Seat(seat.level)
    return seat
