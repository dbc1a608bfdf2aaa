"""Puzzles solved against time."""

from pathlib import Path

from scripts.benchmark.solving import Measured

_COLOURS = ("#b81d17", "#555b66")


def draw(results: list[Measured], path: Path) -> None:
    from matplotlib import rcParams
    from matplotlib.figure import Figure

    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "xq"})
    compared = [result for result in results if result.peer_seconds]
    figure = Figure(figsize=(3.1 * len(compared), 3.4), layout="constrained")
    for place, result in enumerate(compared, 1):
        axes = figure.add_subplot(1, len(compared), place)
        for (name, seconds), colour in zip(result.curves().items(), _COLOURS, strict=True):
            axes.step(seconds, range(1, len(seconds) + 1), where="post", label=name, color=colour)
        axes.set(title=result.workload.suite, xscale="log", xlabel="seconds for a puzzle")
        axes.set(xlim=(1e-4, 2.5), ylim=(0, len(result.puzzles) * 1.02))
        axes.grid(alpha=0.3)
    figure.axes[0].set_ylabel("puzzles solved")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    figure.savefig(path, metadata={"Date": None})
