"""Four optimizers in one valley, which the reader can turn."""

from functools import lru_cache

import numpy as np

from ...core import optimizers
from ...core.arrays import Array
from ...core.descent import Descent, descend
from ...core.optimizers import Optimizer
from ...drawing import Axis, Color, Plot, Shape
from ..kit import Frame, Playhead, Slider, explorer
from .valley import Valley

STEPS, FINISH = 200, 0.01
START = np.array([-2.0, 0.5])  # along the valley and across it, so that it turns with the valley
LOOKS: dict[str, tuple[Color, Shape]] = {
    "plain": ("ink", "circle"),
    "momentum": ("parameter", "square"),
    "RMSProp": ("positive", "triangle"),
    "Adam": ("value", "diamond"),
}
PANELS = {
    "One rate for all parameters": ("momentum", "plain"),
    "A scale for each parameter": ("RMSProp", "Adam"),
}


@lru_cache(maxsize=256)
def _run(angle: float, rate: float, optimizer: Optimizer) -> tuple[Descent, Array]:
    valley = Valley(angle)
    run = descend(valley.gradient, START @ valley.directions, rate, STEPS, optimizer)
    return run, valley.loss(run.path)


@lru_cache(maxsize=64)
def _backdrop(angle: float, title: str) -> Plot:
    legend = [(name, *LOOKS[name]) for name in LOOKS if name in PANELS[title]]
    across, up = (Axis(-2.4, 2.4, label, ticks=(-2, 0, 2)) for label in ("θ₁", "θ₂"))
    plot = Plot(title, across, up, legend, height=260, square=True)
    turns = np.linspace(0, 2 * np.pi, 49)
    ellipse = np.column_stack([np.cos(turns), np.sin(turns) / 10]) @ Valley(angle).directions
    for length in (1, 2, 4, 7, 11):
        xs, ys = length * ellipse.T
        plot.polygon(xs, ys, "loss", 0.06)
        plot.curve(xs, ys, "loss", 0.8, opacity=0.3)
    return plot


def arrival(run: Descent, losses: Array) -> int | None:
    """The step from which the loss stays under the finish line, if there is one."""
    if run.diverged or losses[-1] >= FINISH:
        return None
    return int(np.flatnonzero(losses >= FINISH)[-1]) + 1


def _caption(
    angle: float, arrivals: dict[str, int | None], touches: dict[str, int], diverged: list[str]
) -> str:
    finished = {name: step for name, step in arrivals.items() if step is not None}
    if finished:
        first = min(finished.values())
        winners = [name for name, step in finished.items() if step == first]
        result = (
            f"the race goes to {' and '.join(winners)}, under the line from step {first} to the end"
        )
        if early := [
            name for name, step in touches.items() if step < first and name not in winners
        ]:
            result += f". Crossed it sooner, but came back out: {', '.join(early)}"
    else:
        result = f"no optimizer is under the finish line after {STEPS} steps"
    blown = f" Diverged and stopped: {', '.join(diverged)}." if diverged else ""
    return f"With the valley at {angle}°, {result}.{blown}"


@explorer(
    "Which optimizer gets there, and stays?",
    angle=Slider("Valley's angle", range(0, 91, 5), 0, [f"{a}°" for a in range(0, 91, 5)]),
    rate=Slider("η, first panel", (0.001, 0.002, 0.005, 0.01, 0.015, 0.019, 0.025, 0.04), 0.015),
    adaptive_rate=Slider("η, second panel", (0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1), 0.1),
    step=Playhead("Step", range(STEPS + 1), STEPS, speed=25),
)
def optimizer_race(
    angle: float,
    rate: float,
    adaptive_rate: float,
    step: int,
    momentum: Optimizer = optimizers.momentum,
    rmsprop: Optimizer = optimizers.rmsprop,
    adam: Optimizer = optimizers.adam,
) -> Frame:
    runs = {
        "plain": _run(angle, rate, optimizers.plain),
        "momentum": _run(angle, rate, momentum),
        "RMSProp": _run(angle, adaptive_rate, rmsprop),
        "Adam": _run(angle, adaptive_rate, adam),
    }
    curves = Plot(
        "The loss of all four",
        Axis(0, STEPS, "step"),
        Axis(1e-8, 1e3, "loss (log scale)", log=True),
        legend=[(f"finish line: {FINISH}", "muted", "dashed")],
        height=260,
    )
    curves.hline(FINISH)
    panels = []
    for title, names in PANELS.items():
        panel = _backdrop(angle, title).copy()
        for name in names:
            (run, losses), (color, shape) = runs[name], LOOKS[name]
            path, losses = run.path[: step + 1], losses[: step + 1]
            # A runaway's swings would paint over the whole panel, so its line stops early.
            near = np.logical_and.accumulate(np.abs(path).max(axis=1) < 8)
            drawn = path[near] if run.diverged else path
            panel.curve(drawn[:, 0], drawn[:, 1], color, 1.3)
            panel.points(path[-1, 0], path[-1, 1], color, shape, 4.5)
            if not panel.holds(*path[-1]):
                panel.marker(path[-1, 0], path[-1, 1], color)
            steps = np.arange(len(losses))
            curves.curve(steps, losses, color, 1.3)
            curves.points(steps[::-40], losses[::-40], color, shape, 3.5)
        panels.append(panel)

    arrivals = {name: arrival(*result) for name, result in runs.items()}
    touches = {
        name: int(np.argmax(losses < FINISH))
        for name, (_, losses) in runs.items()
        if (losses < FINISH).any()
    }
    diverged = [name for name, (run, _) in runs.items() if run.diverged]
    readouts = {
        name: "diverged" if name in diverged else f"from step {at}" if at else "did not finish"
        for name, at in arrivals.items()
    }
    return Frame(
        [*panels, curves],
        _caption(angle, arrivals, touches, diverged),
        readouts,
        facts={
            "arrivals": arrivals,
            "diverged": diverged,
            "losses": {name: losses for name, (_, losses) in runs.items()},
            "paths": {name: run.path for name, (run, _) in runs.items()},
        },
    )
