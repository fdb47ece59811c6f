"""Mini-batch descent on the penguins: noisy gradients, and the floor they put under the loss."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ...core import logistic
from ...core.activations import sigmoid
from ...core.arrays import Array
from ...core.losses import cross_entropy
from ...core.network import Layer
from ...core.optimizers import Memory, plain
from ...core.parameters import flatten
from ...core.training import each_epoch
from ...drawing import Axis, Plot, number
from ..ch04_logistic.runs import penguin_problem
from ..kit import Frame, Playhead, Slider, Toggle, Unfolding, cached_run, explorer

EPOCHS, CLOUD = 40, 120
BATCHES = (1, 2, 4, 8, 16, 32, 73, 219)


class Lap(NamedTuple):
    """The point (w, b) after each step of one epoch, and the loss at its end."""

    points: Array
    loss: float


@cache
def problem() -> tuple[Array, Array, logistic.Fit]:
    """Standardized bill lengths, labels, and the best fit."""
    penguins = penguin_problem(scaled=True)
    return penguins.inputs, penguins.labels, penguins.best


def _laps(batch: int, rate: float, decay: bool) -> Iterator[Lap]:
    inputs, labels, _ = problem()
    taken: list[Array] = []

    def recorded(gradient: Array, rate: float, memory: Memory) -> Array:
        taken.append(plain(gradient, rate, memory))
        return taken[-1]

    point = np.zeros(2)
    for epoch in each_epoch(
        [Layer(np.zeros((1, 1)), np.zeros(1), sigmoid)],
        inputs,
        labels,
        cross_entropy,
        rate=lambda done: rate * (1 - done / (EPOCHS + 1)) ** 2 if decay else rate,
        batch_size=batch,
        rng=np.random.default_rng(0),
        optimizer=recorded,
    ):
        yield Lap(point - np.cumsum([np.zeros(2), *taken], axis=0), epoch.loss)
        point = flatten(epoch.layers)
        taken.clear()


@cached_run(32)
def _run(batch: int, rate: float, decay: bool) -> Unfolding[Lap]:
    return Unfolding(_laps(batch, rate, decay))


@cache
def _cloud(batch: int) -> tuple[Plot, float]:
    """Many batches' gradients at w = b = 0, and their typical distance from the full gradient."""
    inputs, labels, _ = problem()

    def gradient(rows: Array) -> Array:
        return np.append(*logistic.gradients(np.zeros(1), 0, inputs[rows], labels[rows]))

    rng = np.random.default_rng(0)
    samples = np.array([gradient(rng.permutation(len(labels))[:batch]) for _ in range(CLOUD)])
    full = gradient(np.arange(len(labels)))
    plot = Plot(
        "Batch gradients at the start",
        Axis(-1.4, 0.4, "∂L/∂w"),
        Axis(-0.7, 0.7, "∂L/∂b"),
        legend=[("one batch", "gradient", "circle"), ("all penguins", "ink", "line")],
    )
    plot.hline(0, "faint", dashed=False)
    plot.vline(0, "faint", dashed=False)
    plot.points(samples[:, 0], samples[:, 1], "gradient", size=2.4, opacity=0.6)
    plot.arrow((0, 0), (full[0], full[1]), "ink")
    return plot, float(np.sqrt(((samples - full) ** 2).sum(axis=1).mean()))


@cache
def _surface() -> Plot:
    inputs, labels, _ = problem()
    plot = Plot(
        "The path on the loss surface",
        Axis(-0.5, 10, "weight w"),
        Axis(-5.5, 1, "bias b"),
        legend=[("this epoch", "parameter", "line"), ("earlier ends", "muted", "circle")],
    )
    heights = logistic.losses_at(plot.mesh(36), inputs, labels)
    plot.basin(heights, (0.12, 0.135, 0.17, 0.25, 0.4))
    return plot


@explorer(
    "What does a smaller batch buy, and what does it cost?",
    batch=Slider("Batch size", BATCHES, 4),
    rate=Slider("Learning rate η", (0.03, 0.1, 0.3, 0.5, 1, 2, 3), 1),
    epoch=Playhead("Epoch", range(EPOCHS + 1), EPOCHS, speed=5),
    decay=Toggle("Let the rate decay", False),
)
def minibatch_noise(batch: int, rate: float, epoch: int, decay: bool) -> Frame:
    _, labels, best = problem()
    laps, progress = _run(batch, rate, decay).reach(epoch)
    cloud, scatter = _cloud(batch)

    surface, latest = _surface().copy(), laps[-1].points
    ends = np.array([lap.points[-1] for lap in laps])
    surface.curve(ends[:, 0], ends[:, 1], "muted", 1, opacity=0.5)
    surface.points(ends[:, 0], ends[:, 1], "muted", size=1.8)
    surface.curve(latest[:, 0], latest[:, 1], "parameter", 1.6)
    surface.marker(ends[-1, 0], ends[-1, 1], "parameter")
    surface.dots(*surface.pixel(best.weights[0], best.bias), "ink", "cross", 4)

    excess = np.array([lap.loss for lap in laps]) - best.losses[-1]
    curve = Plot(
        "How far above the lowest loss?",
        Axis(0, EPOCHS, "epoch"),
        Axis(1e-8, 1, "excess loss (log scale)", log=True),
    )
    curve.curve(np.arange(len(laps)), excess, "loss", 1.6)
    curve.marker(len(laps) - 1, excess[-1], "loss")

    done, each = len(laps) - 1, -(-len(labels) // batch)
    rises = int((np.diff(excess) > 0).sum())
    caption = (
        f"By epoch {done}, at {each} step{'s' * (each > 1)} an epoch, the loss is "
        f"{number(excess[-1])} above the lowest possible."
    )
    if done:
        caption += f" It rose in {rises or 'none'} of the epochs so far."
    if not surface.holds(*np.vstack([ends, latest]).T):
        caption = caption.removesuffix(".") + ", and part of the path lies outside its panel."
    return Frame(
        [cloud, surface, curve],
        caption,
        readouts={"steps taken": str(done * each), "scatter of the gradients": number(scatter, 3)},
        facts={"excess": excess, "scatter": scatter, "rises": rises, "laps": laps},
        progress=progress,
    )
