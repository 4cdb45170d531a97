"""Which charts a demo has, in the window and in its exported figure."""

from typing import NamedTuple

from training.demos.catalogue import Demo, Family

# Each measure's name in files, and its label for people.
MEASURES = {
    "score": "Greedy score",
    "return": "Training return",
    "optimal_value": "Optimal policy",
    "random_value": "Random policy",
    "change": "Largest change",
    "mean_q": "Mean Q",
    "max_q": "Largest Q",
    "mean_value": "Mean value",
    "predicted": "Predicted value",
    "obtained": "Discounted return obtained",
    "loss": "Loss",
    "policy_loss": "Policy loss",
    "entropy": "Entropy",
    "epsilon": "Exploration ε",
    "noise": "Noise",
    "buffer_fill": "Buffer fill",
}


class Chart(NamedTuple):
    title: str
    measures: tuple[str, ...]
    x_label: str = "environment steps"
    tab: str = ""  # a very short name, to choose it by
    y_range: tuple[float, float] | None = None  # fixed, to compare charts or to survive a blow-up


def charts_for(demo: Demo) -> list[Chart]:
    """The main chart, and then the diagnostics that this kind of agent has."""
    if demo.family is Family.PLANNING:
        return [
            Chart("Value of the start", ("optimal_value", "random_value"), "sweeps"),
            Chart("Largest change", ("change",), "sweeps"),
        ]
    if demo.task.scores_success:
        charts = [Chart("Share that reach the goal", ("score",)), _single("return", "Return")]
    else:
        charts = [Chart("Return per episode", ("score", "return"))]
    if demo.family is not Family.POLICY:
        by_noise = demo.family is Family.CONTROL or demo.settings.get("noisy")
        charts += [
            Chart("Q values", ("mean_q", "max_q"), tab="Q"),
            _single("loss", "Loss"),
            _single("noise", "Noise") if by_noise else _single("epsilon", "ε"),
        ]
        return charts + [_single("buffer_fill", "Buffer")] * ("buffer_size" in demo.settings)
    charts += [_single("entropy", "Entropy"), _single("policy_loss", "Actor")]
    if "critic_rate" in demo.settings:
        charts += [_single("loss", "Critic"), _single("mean_value", "Value")]
    return charts


def _single(measure: str, tab: str) -> Chart:
    return Chart(MEASURES[measure], (measure,), tab=tab)
