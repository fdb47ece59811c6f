"""Descent in a valley, where the steep direction sets the rate and the gentle one the wait."""

from functools import cache, lru_cache

import numpy as np

from ...core import stepping
from ...core.arrays import Array
from ...core.descent import Descent, descend
from ...drawing import Axis, Plot, number
from ..kit import Frame, Playhead, Slider, Toggle, explorer, steps

STEPS = 60
RATES = (*steps(0.01, 0.22, 0.01), 0.25, 0.3, 0.4, 0.5, 0.7, 1)
TILT = np.radians(25)
GOAL = 0.001
FARTHEST = 2000
ARROW = 1.5  # its length: it shows a direction only
ON_FLOOR = 0.01  # Any nearer to the valley floor, and a point is on neither side of it.


def _directions(tilted: bool) -> Array:
    """Unit vectors as rows: along the valley, and across it."""
    angle = TILT if tilted else 0.0
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def loss(points: Array, curvature: float, tilted: bool) -> Array:
    along, across = _directions(tilted) @ points.T
    return (along**2 + curvature * across**2) / 2


def _slopes(curvature: float, tilted: bool) -> Array:
    """The matrix that turns a point into the gradient there."""
    directions = _directions(tilted)
    return directions.T @ np.diag([1, curvature]) @ directions


@cache
def _map(curvature: float, tilted: bool) -> Plot:
    def panel(reach: float) -> Plot:
        return Plot(
            "The path, seen from above",
            Axis(-5, 5, "weight w₁"),
            Axis(-reach, reach, "weight w₂"),
            legend=[
                ("path", "parameter", "line"),
                ("downhill", "gradient", "line"),
                ("to the minimum", "muted", "dashed"),
            ],
            width=340,
            height=250,
        )

    # A unit must be equally long on both axes, or the angles would be drawn wrong.
    _, _, width, height = panel(3).area
    plot = panel(5 * height / width)
    plot.basin(loss(plot.mesh(70), curvature, tilted), np.array([1, 2, 3, 4.5, 6, 8]) ** 2 / 2)
    plot.drags("w1", "w2")
    return plot


@lru_cache(maxsize=32)
def _run(
    rate: float, curvature: float, tilted: bool, start: tuple[float, float], rule: stepping.Rule
) -> Descent:
    slopes = _slopes(curvature, tilted)
    return descend(lambda point: slopes @ point, start, rate, STEPS, stepping.as_optimizer(rule))


def _aim(point: Array, gradient: Array) -> float | None:
    """The angle in degrees between straight downhill and the way to the minimum."""
    if np.abs(point).max() < 1e-9:
        return None
    return float(abs(np.angle(complex(*gradient) / complex(*point), deg=True)))


def _caption(run: Descent, losses: Array, zigzags: bool, arrival: int | None) -> str:
    if run.diverged:
        return f"Descent diverges: the numbers blew up, so it stopped at step {len(losses) - 1}."
    if losses.max() == 0:
        return "The start is the minimum. The gradient is zero there, so nothing moves."
    route = "The path zigzags across the valley. " if zigzags else ""
    if arrival is not None:
        return f"{route}The loss is below {GOAL} from step {arrival} on."
    trend = " and rising" if losses[-1] > losses[-2] * (1 + 1e-9) else ", short of the goal"
    return f"{route}After {STEPS} steps the loss is {number(losses[-1])}{trend}."


@explorer(
    "Why is a narrow valley slow?",
    rate=Slider("Learning rate η", RATES, 0.18),
    curvature=Slider("Curvature λ₂", (1, 2, 4, 5, 10, 20), 10),
    step=Playhead("Step", range(STEPS + 1), STEPS, speed=6),
    w1=Slider("Start w₁", steps(-4.5, 4.5, 0.25), -4),
    w2=Slider("Start w₂", steps(-3, 3, 0.25), 2),
    tilted=Toggle("Turn the valley", False),
)
def descent_2d(
    rate: float,
    curvature: float,
    step: int,
    w1: float,
    w2: float,
    tilted: bool,
    downhill: stepping.Rule = stepping.downhill,
) -> Frame:
    run = _run(rate, curvature, tilted, (w1, w2), downhill)
    step = min(step, len(run.path) - 1)
    path, losses = run.path[: step + 1], loss(run.path, curvature, tilted)
    start = run.path[0]
    gradient = _slopes(curvature, tilted) @ start
    aim = _aim(start, gradient)

    valley = _map(curvature, tilted).copy()
    valley.curve([w1, 0], [w2, 0], "muted", 1.2, dashed=True)
    # Farther points would be pulled in for the browser's sake, which would move their lines.
    near = path[np.logical_and.accumulate(np.abs(path).max(axis=1) < FARTHEST)]
    valley.curve(near[:, 0], near[:, 1], "parameter", 1.3)
    valley.points(path[:, 0], path[:, 1], "parameter", size=2.2)
    if aim is not None:
        tip = start - ARROW * gradient / np.hypot(*gradient)
        valley.arrow((w1, w2), (tip[0], tip[1]), "gradient", 2.5)
    valley.dots(*valley.pixel(w1, w2), "ink", "ring", 7)
    valley.marker(path[-1, 0], path[-1, 1], "parameter")
    valley.dots(*valley.pixel(0, 0), "ink", "cross", 4)

    curve = Plot(
        "The loss, step by step",
        Axis(0, STEPS, "step"),
        Axis(1e-6, 1e4, "loss (log scale)", log=True),
        legend=[("loss", "loss", "line"), (f"goal, {GOAL}", "muted", "dashed")],
        width=340,
        height=250,
    )
    curve.hline(GOAL)
    curve.curve(np.arange(len(losses)), losses, "faint", 1)
    curve.curve(np.arange(step + 1), losses[: step + 1], "loss")
    below = losses[step] < curve.y.low  # Leaving by the bottom is success, and needs no alarm.
    if step or not below:
        curve.marker(step, losses[step], "loss", arrow="loss" if below else "alert")

    across = run.path @ _directions(tilted)[1]
    sides = np.sign(across[np.abs(across) > ON_FLOOR])
    zigzags = bool(np.count_nonzero(np.diff(sides)) > 1)
    above = np.flatnonzero(losses >= GOAL)
    arrival = int(above.max(initial=-1)) + 1 if losses[-1] < GOAL else None
    caption = _caption(run, losses, zigzags, arrival)
    if not valley.holds(path[:, 0], path[:, 1]):
        caption += " The path leaves the map."
    return Frame(
        [valley, curve],
        caption,
        readouts={
            "loss": number(losses[step]),
            "limit 2/λ₂": number(2 / curvature),
            "downhill misses the minimum by": "no slope" if aim is None else f"{aim:.0f}°",
        },
        facts={"losses": losses, "arrival": arrival, "aim": aim, "zigzags": zigzags},
    )
