"""Momentum's speed of convergence for every rate and beta, from theory and from a real run."""

from functools import cache, partial

import numpy as np
from numpy.typing import ArrayLike

from ...core import optimizers
from ...core.arrays import Array
from ...core.descent import descend
from ...core.optimizers import Optimizer
from ...drawing import Axis, Plot, number
from ..kit import Frame, Slider, explorer, steps
from .valley import CURVATURES, Valley

STEPS, CLOSE_UP = 200, 60
RATES = sorted({*steps(0.001, 0.042, 0.001), 0.0198})
BEST = (4 / 121, 81 / 121)


def shrink_factor(rate: ArrayLike, beta: ArrayLike) -> Array:
    """What each step multiplies the distance by in the long run: the largest root, in size, of
    r² − (1 + beta − rate × curvature) r + beta, over both curvatures."""
    rate, beta = np.asarray(rate)[..., None], np.asarray(beta)[..., None]
    half = np.abs(1 + beta - rate * CURVATURES) / 2
    return np.abs(half + np.sqrt(half**2 - beta + 0j)).max(axis=-1)


@cache
def _map() -> Plot:
    plot = Plot(
        "Stronger color converges faster",
        Axis(0, 0.042, "learning rate η"),
        Axis(0, 1, "momentum β"),
        legend=[("fastest", "ink", "cross"), ("speed limit", "alert", "line")],
    )
    factors = shrink_factor(*plot.mesh(110).T)
    plot.basin(factors, (0.86, 0.9, 0.93, 0.96, 0.98, 0.99))
    plot.polygon([0, 0.02, 0.04, 0], [0, 0, 1, 1], "loss", 0.06)
    plot.curve([0.02, 0.04], [0, 1], "alert", 1.5)
    plot.label(0.034, 0.12, "diverges", "alert")
    plot.points(*BEST, "ink", "cross", 4)
    plot.drags("rate", "beta")
    return plot


def _caption(measured: float, diverged: bool, predicted: float) -> str:
    if diverged:
        found = "This run diverged, and was stopped"
    else:
        found = f"Late in this run, each step multiplies the distance by about {measured:.3f}"
    if abs(predicted - 1) < 1e-9:
        meaning = "because the rate is exactly on the speed limit"
    elif predicted > 1:
        meaning = "because the rate is past the speed limit"
    else:
        meaning = f"which is {np.log(0.1) / np.log(predicted):.0f} steps for each factor of ten"
    return f"{found}. The theory of momentum predicts a factor of {predicted:.3f}, {meaning}."


@explorer(
    "How much momentum, at what rate?",
    beta=Slider("Momentum β", steps(0, 0.99, 0.01), 0.3),
    rate=Slider("Learning rate η", RATES, 0.015),
)
def momentum_map(beta: float, rate: float, momentum: Optimizer = optimizers.momentum) -> Frame:
    optimizer = partial(momentum, beta=beta)  # type: ignore[call-arg]
    run = descend(Valley().gradient, [1, 1], rate, STEPS, optimizer)
    distances = np.abs(run.path).max(axis=1)
    predicted = float(shrink_factor(rate, beta))
    # The farthest point still to come smooths out the swings through zero.
    peaks = np.maximum.accumulate(distances[::-1])[::-1]
    if distances[-1] > distances[:CLOSE_UP].max():
        peaks = np.maximum.accumulate(distances)
    measured = np.inf if run.diverged else float(peaks[180] / max(peaks[80], 1e-300)) ** 0.01

    chart = _map().copy()
    chart.marker(rate, beta, "parameter")

    early = run.path[: CLOSE_UP + 1]
    close_up = Plot(
        "The two directions",
        Axis(0, CLOSE_UP, "step"),
        Axis(-4, 4, "position"),
        legend=[("gentle θ₁", "parameter", "line"), ("steep θ₂", "muted", "circle")],
    )
    close_up.hline(0, "faint", dashed=False)
    close_up.curve(np.arange(len(early)), early[:, 1], "muted", 0.8)
    close_up.points(np.arange(len(early)), early[:, 1], "muted", size=1.8)
    close_up.curve(np.arange(len(early)), early[:, 0], "parameter", 2.2)

    curve = Plot(
        "Distance from the minimum",
        Axis(0, STEPS, "step"),
        Axis(1e-18, 1e4, "distance (log scale)", log=True),
        legend=[("this run", "parameter", "line"), ("theory's slope", "ink", "dashed")],
    )
    curve.curve(np.arange(len(distances)), distances, "parameter", 1.8)
    curve.curve([0, STEPS], [1, predicted**STEPS], "ink", 1.2, dashed=True)
    curve.marker(len(distances) - 1, distances[-1], "parameter")
    return Frame(
        [chart, close_up, curve],
        _caption(measured, run.diverged, predicted),
        readouts={
            "speed limit for this β": number(2 * (1 + beta) / CURVATURES.max()),
            f"distance at step {len(distances) - 1}": number(distances[-1]),
        },
        facts={"predicted": predicted, "measured": measured, "run": run},
    )
