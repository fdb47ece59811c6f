"""Descent on a parabola, where one multiplier decides everything."""

from functools import lru_cache

import numpy as np

from ...core import stepping
from ...core.arrays import Array
from ...core.descent import Descent, descend
from ...drawing import Axis, Plot, number
from ..kit import Frame, Playhead, Slider, explorer, steps

STEPS = 20
START, BEST = 0.0, 3.0
RATES = (0.01, *steps(0.025, 1, 0.025))
ARRIVED = 0.05  # the fraction of the first offset that may be left


def _run(rate: float, curvature: float, rule: stepping.Rule, count: int = STEPS) -> Descent:
    optimizer = stepping.as_optimizer(rule)
    return descend(lambda weight: curvature * (weight - BEST), [START], rate, count, optimizer)


def _first_multiplier(run: Descent) -> float:
    return float((run.path[1, 0] - BEST) / (START - BEST)) if len(run.path) > 1 else np.nan


def _loss(weights: Array, curvature: float) -> Array:
    return curvature * (weights - BEST) ** 2 / 2


@lru_cache(maxsize=16)
def _backdrops(curvature: float, rule: stepping.Rule) -> tuple[Plot, Plot, Plot]:
    weight = Axis(-2, 8, "weight w", ticks=(0, 3, 6))
    bowl = Plot("Steps on the loss", weight, Axis(-3, 50, "loss L"))
    bowl.curve(weight.grid(), _loss(weight.grid(), curvature), "loss")

    history = Plot("The weight, step by step", Axis(-0.8, STEPS + 0.8, "step"), weight)
    history.hline(BEST)

    gauge = Plot(
        "The multiplier at each rate",
        Axis(0, 1.05, "learning rate η", ticks=(0, 0.25, 0.5, 0.75, 1)),
        Axis(-2.4, 1.9, "offset after ÷ before", ticks=(-2, -1, 0, 1)),
    )
    gauge.polygon([0, 2, 2, 0], [-1, -1, 1, 1], "parameter", 0.12)
    gauge.hline(0, "faint", dashed=False)
    firsts = [_first_multiplier(_run(rate, curvature, rule, 1)) for rate in RATES]
    gauge.curve(RATES, firsts, "ink", 1.5)
    limit = 2 / curvature
    gauge.vline(limit, "alert")
    gauge.label(limit, 1.45, "limit 2/λ", "alert", dx=34 if limit <= 0.5 else -34)
    gauge.label(0.76, 0.6, "closer", "parameter")
    gauge.drags(x="rate")
    return bowl, history, gauge


def behavior(run: Descent) -> str:
    """One word for what a run does, read from the points that it visits."""
    offsets, multiplier = run.path[:, 0] - BEST, round(_first_multiplier(run), 9)
    if len(offsets) < 2 or not np.allclose(offsets[1:], multiplier * offsets[:-1]):
        return "breaks" if run.diverged else "varies"
    if abs(multiplier) > 1:
        return "diverges" if multiplier < 0 else "climbs"
    if multiplier in (-1, 0, 1):
        return {-1: "bounces", 0: "hits", 1: "stalls"}[int(multiplier)]
    if multiplier < 0:
        return "overshoots"
    return "converges" if multiplier**STEPS < ARRIVED else "crawls"


def _caption(kind: str, run: Descent) -> str:
    times = f"Each step multiplies the offset by {number(_first_multiplier(run))}"
    left = f"after {STEPS} steps w is {number(abs(run.path[-1, 0] - BEST))} from the minimum"
    return {
        "breaks": f"The numbers blew up, so the run stopped at step {len(run.path) - 1}.",
        "varies": f"No single multiplier describes these steps; {left}.",
        "diverges": f"{times}: w jumps over the minimum and lands farther away. Descent diverges.",
        "climbs": f"{times}: w moves uphill, away from the minimum.",
        "bounces": f"{times}: w bounces between two points, and the loss never changes.",
        "hits": "The multiplier is 0: the first step lands on the minimum.",
        "stalls": "The multiplier is 1: w does not move.",
        "overshoots": f"{times}: w jumps over the minimum, but lands closer every time.",
        "converges": f"{times}: w closes in on the minimum from one side.",
        "crawls": f"{times}, a crawl: {left}.",
    }[kind]


@explorer(
    "How large a step is too large?",
    rate=Slider("Learning rate η", RATES, 0.1),
    curvature=Slider("Curvature λ", (2, 4, 5, 8, 10), 4),
    step=Playhead("Step", range(STEPS + 1), STEPS, speed=3),
)
def descent_1d(
    rate: float, curvature: float, step: int, downhill: stepping.Rule = stepping.downhill
) -> Frame:
    run = _run(rate, curvature, downhill)
    step = min(step, len(run.path) - 1)
    weights = run.path[: step + 1, 0]
    losses = _loss(weights, curvature)
    bowl, history, gauge = (panel.copy() for panel in _backdrops(curvature, downhill))

    bowl.curve(weights, losses, "parameter", 1.4)
    bowl.points(weights, losses, "parameter")
    bowl.dots(*bowl.pixel(START, losses[0]), "ink", "ring", 6)
    bowl.label(START, losses[0], "start", anchor="end", dx=-4, dy=16)
    bowl.marker(weights[-1], losses[-1], "parameter")

    history.curve(np.arange(len(run.path)), run.path[:, 0], "faint", 1)
    history.curve(np.arange(step + 1), weights, "parameter", 1.4)
    history.points(np.arange(step + 1), weights, "parameter", size=2.5)
    history.marker(step, weights[-1], "parameter")

    multiplier = _first_multiplier(run)
    gauge.marker(rate, multiplier, "parameter")

    kind = behavior(run)
    caption = _caption(kind, run)
    if not bowl.holds(weights[-1], losses[-1]):
        caption += " Red arrows show where it has left the picture."
    return Frame(
        [bowl, history, gauge],
        caption,
        readouts={
            "w": number(weights[-1], 3),
            "loss": number(losses[-1]),
            "gradient": number(curvature * (weights[-1] - BEST)),
            "limit 2/λ": number(2 / curvature),
        },
        facts={"behavior": kind, "weights": run.path[:, 0], "multiplier": multiplier},
    )
