"""Descent on a loss with three valleys, where the start picks the minimum."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ...core import stepping
from ...core.arrays import Array
from ...core.descent import Descent, descend
from ...drawing import Axis, Plot, number
from ..kit import Frame, Playhead, Slider, explorer, steps

STEPS = 80
STARTS = steps(-4.8, 4.8, 0.1)
RATES = (0.02, 0.05, *steps(0.1, 1.6, 0.1))
WEIGHT = Axis(-5, 5, "weight w")
SETTLED = 0.02  # how near to a minimum the last steps must be

# The loss is a wide parabola with three bell-shaped dents.
NAMES = ("left", "middle", "right")
CENTERS = np.array([-3.0, -0.7, 2.7])
DEPTHS = np.array([1.0, 0.8, 1.8])
WIDTHS = np.array([0.45, 0.5, 1.1])


def _dents(weights: Array) -> tuple[Array, Array]:
    offsets = (weights[..., None] - CENTERS) / WIDTHS
    return offsets, DEPTHS * np.exp(-(offsets**2) / 2)


def loss(weights: Array) -> Array:
    return 1.7 + 0.05 * weights**2 - _dents(weights)[1].sum(axis=-1)


def gradient(weights: Array) -> Array:
    offsets, dents = _dents(weights)
    return 0.1 * weights + (dents * offsets / WIDTHS).sum(axis=-1)


@cache
def minima() -> Array:
    """The bottom of each valley: where the gradient turns from negative to positive."""
    weights = WEIGHT.grid(10_001)
    return weights[1:][np.diff(np.sign(gradient(weights))) > 0]


def _run(starts: ArrayLike, rate: float, rule: stepping.Rule) -> Descent:
    return descend(gradient, starts, rate, STEPS, stepping.as_optimizer(rule))


def _valleys(run: Descent) -> Array:
    """For each start, the index of the minimum at which it has come to rest, or -1."""
    near = (np.abs(run.path[-2:, :, None] - minima()) < SETTLED).all(axis=0)
    return np.where(near.any(axis=1) & (not run.diverged), near.argmax(axis=1), -1)


@cache
def _landscape() -> Plot:
    plot = Plot("Steps on the loss", WEIGHT, Axis(-0.4, 3.2, "loss L"), width=340)
    plot.curve(WEIGHT.grid(160), loss(WEIGHT.grid(160)), "loss")
    for name, weight, height in zip(NAMES, minima(), loss(minima())):
        plot.label(weight, height, name, "muted", dy=16)
    plot.drags(x="start")
    return plot


@lru_cache(maxsize=32)
def _outcomes(rate: float, rule: stepping.Rule) -> tuple[Plot, Array]:
    # Each weight's gradient depends on that weight alone, so one run serves every start.
    run = _run(STARTS, rate, rule)
    valleys = _valleys(run)
    plot = Plot(
        "Where every start ends",
        Axis(WEIGHT.low, WEIGHT.high, "starting weight"),
        Axis(WEIGHT.low, WEIGHT.high, "final weight"),
        legend=[("settled", "parameter", "circle"), ("not settled", "muted", "cross")],
        width=340,
    )
    for weight in minima():
        plot.hline(weight, "faint")
    settled = valleys >= 0
    plot.points(run.path[0, settled], run.path[-1, settled], "parameter", size=2)
    plot.points(run.path[0, ~settled], run.path[-1, ~settled], "muted", "cross", 1.8)
    plot.drags(x="start")
    return plot, valleys


def _caption(run: Descent, valley: int) -> str:
    opening, depths = f"From w = {number(run.path[0, 0])}, descent", loss(minima())
    if run.diverged:
        return f"{opening} blew up, and stopped at step {len(run.path) - 1}."
    if valley < 0:
        end = number(run.path[-1, 0], 2)
        return f"{opening} has not settled at any minimum after {STEPS} steps. It ends at {end}."
    settles = f"{opening} settles in the {NAMES[valley]} valley, at a loss of {depths[valley]:.2f}."
    if valley == depths.argmin():
        return f"{settles} That is the global minimum."
    return f"{settles} That is a local minimum: the deepest valley goes down to {depths.min():.2f}."


@explorer(
    "Which valley does descent find?",
    start=Slider("Start w", STARTS, -4.5),
    rate=Slider("Learning rate η", RATES, 0.3),
    step=Playhead("Step", range(STEPS + 1), STEPS, speed=8),
)
def descent_hills(
    start: float, rate: float, step: int, downhill: stepping.Rule = stepping.downhill
) -> Frame:
    run = _run([start], rate, downhill)
    weights = run.path[: step + 1, 0]
    losses = loss(weights)

    landscape = _landscape().copy()
    landscape.curve(weights, losses, "parameter", 1.3)
    landscape.points(weights, losses, "parameter", size=2.6)
    landscape.dots(*landscape.pixel(start, losses[0]), "ink", "ring", 7)
    landscape.marker(weights[-1], losses[-1], "parameter")

    backdrop, valleys = _outcomes(rate, downhill)
    outcomes = backdrop.copy()
    outcomes.vline(start)
    valley = int(_valleys(run)[0])
    if valley < 0 and outcomes.holds(start, run.path[-1, 0]):
        outcomes.dots(*outcomes.pixel(start, run.path[-1, 0]), "ink", "cross", 5.5)
    else:
        outcomes.marker(start, run.path[-1, 0], "parameter")

    caption = _caption(run, valley)
    if not landscape.holds(weights, losses):
        caption += " The path leaves the picture."
    deepest = int((valleys == loss(minima()).argmin()).sum())
    return Frame(
        [landscape, outcomes],
        caption,
        readouts={
            "w": number(weights[-1], 2),
            "loss": number(losses[-1], 2),
            "starts that settle in the deepest valley": f"{deepest} of {len(STARTS)}",
        },
        facts={"valley": NAMES[valley] if valley >= 0 else None, "valleys": valleys},
    )
