"""The four-step loop, epoch after epoch, on XOR."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ... import data
from ...core import network
from ...core.activations import sigmoid
from ...core.initialization import random_layers
from ...core.losses import cross_entropy
from ...core.training import Epoch, each_epoch
from ...drawing import Axis, Diagram, Plot, number
from ..kit import Frame, Playhead, Slider, Unfolding, cached_run, explorer
from .sweep import shape_checked

EPOCHS = 1000
SOLVED = 0.1  # Below this mean loss, every corner is on the right side of one half.
INPUTS, LABELS = data.xor()


@cached_run(12)
def _run(rate: float, width: int, seed: int, backward: network.Backward) -> Unfolding[Epoch]:
    layers = random_layers([2, width, 1], sigmoid, sigmoid, np.random.default_rng(seed))
    checked = shape_checked(backward)
    return Unfolding(each_epoch(layers, INPUTS, LABELS, cross_entropy, rate=rate, backward=checked))


@cache
def _backdrops() -> tuple[Plot, Plot]:
    square = Plot(
        "The prediction everywhere",
        Axis(-0.4, 1.4, "x₁", ticks=(0, 1)),
        Axis(-0.4, 1.4, "x₂", ticks=(0, 1)),
        legend=[
            ("y = 0", "negative", "circle"),
            ("y = 1", "positive", "triangle"),
            ("hidden z = 0", "muted", "dashed"),
        ],
        height=250,
        square=True,
    )
    curve = Plot(
        "The loss, epoch by epoch",
        Axis(0, EPOCHS, "epoch", ticks=(0, 500, 1000)),
        Axis(0, 1, "loss"),
        legend=[("loss", "loss", "line"), ("always saying ½", "muted", "dashed")],
        height=250,
    )
    curve.hline(np.log(2))
    return square, curve


def _draw_predictions(square: Plot, layers: Sequence[network.Layer]) -> None:
    trace = network.forward(layers, square.mesh(28))
    square.signed(2 * trace.a[-1] - 1)
    for weights, bias in zip(layers[0].weights.T, layers[0].bias):
        if size := np.hypot(*weights):
            across = weights / size
            along = np.outer([-3, 3], [-across[1], across[0]])
            xs, ys = (along - across * bias / size).T
            square.curve(xs, ys, "muted", 1, dashed=True)
    square.contours(trace.z[-1], [0])
    xs, ys = INPUTS.T
    square.points(xs, ys, "paper", size=9.5)
    square.classes(xs, ys, LABELS, size=6)


def _wires(layers: Sequence[network.Layer]) -> Diagram:
    diagram = Diagram("The weights: thicker is larger", 250, 250)
    diagram.key(9, [("positive", "parameter", "line"), ("negative", "parameter", "dashed")])
    width = len(layers[0].bias)
    heights = 134 + (np.arange(width) - (width - 1) / 2) * min(200 / width, 70)
    columns = [
        [diagram.node(22, y, name, radius=16) for y, name in ((94, "x₁"), (174, "x₂"))],
        [diagram.node(125, y, radius=10) for y in heights],
        [diagram.node(228, 134, "ŷ", radius=16)],
    ]
    for level, layer in enumerate(layers):
        for (i, j), weight in np.ndenumerate(layer.weights):
            thickness = 0.4 + min(abs(weight), 12) / 4
            tail, tip = columns[level][i], columns[level + 1][j]
            diagram.edge(tail, tip, "parameter", thickness, dashed=weight < 0, head=False)
    return diagram


def behavior(losses: Sequence[float]) -> str:
    """One word for where a run stands, judged by its last 100 epochs."""
    recent = np.array(losses[-101:])
    if recent[-1] < SOLVED:
        return "solved"
    if len(losses) <= 100:
        return "early"
    if (np.diff(recent) > 1e-4).any():
        return "rising" if (np.diff(recent) > 0).all() else "bouncing"
    return "flat" if recent[0] - recent[-1] < 0.01 else "falling"


def _caption(kind: str, losses: Sequence[float]) -> str:
    done, loss = len(losses) - 1, number(losses[-1], 3)
    if kind == "solved":
        first = int(np.argmax(np.array(losses) < SOLVED))
        return f"The network has learned XOR: its loss fell below {SOLVED} at epoch {first}."
    story = {
        "early": f"and training has {'barely' if done else 'not'} begun",
        "rising": "and it has risen at each of the last 100",
        "bouncing": "and it has been going up as well as down",
        "flat": "on a plateau: it moved by less than 0.01 in the last 100",
        "falling": "and still falling",
        "diverged": "and there training stopped, because the numbers blew up",
    }[kind]
    above = " That is off the top of the panel, and worse than always saying ½." * (losses[-1] > 1)
    return f"After {done} epochs the loss is {loss}, {story}.{above}"


@explorer(
    "Can the loop learn XOR?",
    epoch=Playhead("Epoch", range(0, EPOCHS + 1, 10), EPOCHS, speed=15),
    rate=Slider("Learning rate η", (0.1, 0.3, 0.5, 1, 2, 3, 5, 7, 10), 1),
    width=Slider("Hidden neurons", (1, 2, 3, 4, 6, 8), 4),
    seed=Slider("Seed", range(1, 21), 1),
)
def xor_training(
    epoch: int, rate: float, width: int, seed: int, backward: network.Backward = network.backward
) -> Frame:
    epochs, progress = _run(rate, width, seed, backward).reach(epoch)
    layers, losses = epochs[-1].layers, [past.loss for past in epochs]
    square, curve = (panel.copy() for panel in _backdrops())
    _draw_predictions(square, layers)
    # An odd stride keeps a loss that alternates between two values from looking smooth.
    shown = [*range(0, len(losses), 3), len(losses) - 1]
    curve.curve(shown, np.take(losses, shown), "loss", 1.6)
    curve.marker(shown[-1], losses[-1], "loss")

    kind = "diverged" if progress is None and len(epochs) <= epoch else behavior(losses)
    predictions = network.predict(layers, INPUTS)[:, 0]
    return Frame(
        [square, _wires(layers), curve],
        _caption(kind, losses),
        readouts={
            "loss": number(losses[-1], 3),
            **{f"ŷ at ({a:g}, {b:g})": number(p, 2) for (a, b), p in zip(INPUTS, predictions)},
        },
        facts={"behavior": kind, "losses": losses, "predictions": predictions},
        progress=progress,
    )
