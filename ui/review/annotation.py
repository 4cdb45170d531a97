"""Writing a review into its record, as comments and variations that any SGF editor shows."""

from collections.abc import Mapping

from ai.engine.analysis import Analysis
from ai.engine.review import mistakes_among, verdicts_on
from game.position import Position
from game.record import GameRecord, Node
from ui.review import words

SIGNATURE = "Kosumi: "
VARIATION_MOVES = 6


def annotate(record: GameRecord, analyses: Mapping[Position, Analysis]) -> None:
    """People's comments stay, and those of an earlier review are replaced."""
    nodes = [node for node in record.main_line() if node.move and node.position in analyses]
    verdicts = verdicts_on((node.position for node in nodes), analyses)
    mistakes = {it.position: it for it in mistakes_among(verdicts)}
    _remark(record.root, words.caveat(record))
    for node in nodes:
        standing = words.standing(analyses[node.position])
        if mistake := mistakes.get(node.position):
            _remark(node, standing, words.summary(mistake))
            _add_variation(node, mistake.better_line[:VARIATION_MOVES])
        else:
            _remark(node, standing)


def _remark(node: Node, *remarks: str) -> None:
    kept = [line for line in node.comment.split("\n") if not line.startswith(SIGNATURE)]
    signed = [SIGNATURE + remark for remark in remarks if remark]
    node.comment = "\n".join(kept + signed if any(kept) else signed)


def _add_variation(instead_of: Node, moves: tuple[int, ...]) -> None:
    node = instead_of.parent
    if node and node.position is instead_of.position.previous:
        for move in moves:
            node = node.play(move)
