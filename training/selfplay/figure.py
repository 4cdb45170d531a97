"""The figure of a training run."""

from training.arena.ratings import elo_ratings
from training.figures import saved_figure
from training.language import tr
from training.selfplay.folder import RunFolder


def draw_run(folder: RunFolder) -> None:
    rows, ratings = folder.metrics(), elo_ratings(folder.duels())
    minutes = [row["seconds"] / 60 for row in rows]
    with saved_figure(folder.figure_path, rows=2, columns=2) as panels:
        strength, games, policy, values = panels
        strength.set_title(tr("Strength without search (Elo above the first snapshot)"))
        strength.plot([seconds / 60 for seconds in ratings], list(ratings.values()), "o-")
        games.set_title(tr("Self-play games"))
        games.plot(minutes, [row["games"] for row in rows])
        policy.set_title(tr("Policy loss"))
        policy.plot(minutes, [row["policy_loss"] for row in rows])
        values.set_title(tr("Value losses"))
        for name, label in (
            ("win", tr("Who wins")),
            ("lead", tr("By how much")),
            ("ownership", tr("Who owns each point")),
        ):
            values.plot(minutes, [row[f"{name}_loss"] for row in rows], label=label)
        values.legend()
        for panel in panels:
            panel.set_xlabel(tr("minutes of training"))
