"""How well confidences foretell what is right."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

Judged = list[tuple[float, bool]]
"""The confidence of each result, and whether it was right."""

_BINS = 6


def recall_at_precision(judged: Judged, gold: int, precision: float) -> float:
    """The best recall, in per cent, of any threshold on confidence that keeps this precision."""
    right = np.cumsum([is_right for _, is_right in sorted(judged, key=lambda result: -result[0])])
    return 100 * float(right[100 * right >= precision * np.arange(1, len(right) + 1)].max(initial=0)) / gold


def plot_reliability(curves: Mapping[str, Judged], title: str, path: Path) -> None:
    """Each point is a sixth of the results. The legend gives the mean gap between confidence and share right."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.6, 4.2), layout="constrained")
    axes = figure.subplots()
    axes.plot([0.3, 1], [0.3, 1], color="grey", linestyle=":")
    for name, judged in curves.items():
        bins = np.array_split(np.array(sorted(judged, key=lambda result: result[0])), _BINS)
        confidence, right = np.array([rows.mean(axis=0) for rows in bins]).T
        axes.plot(confidence, right, marker="o", label=f"{name} (gap {np.abs(confidence - right).mean():.3f})")
    axes.set(title=title, xlabel="confidence", ylabel="share right")
    axes.legend(loc="lower right", fontsize="small")
    figure.savefig(path, dpi=110)
