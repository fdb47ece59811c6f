"""Hidden neurons that start out equal, and what a little randomness does for them."""

from functools import cache
from itertools import islice

import numpy as np

from ...core.activations import sigmoid, tanh
from ...core.arrays import Array
from ...core.losses import cross_entropy
from ...core.network import Layer, forward
from ...core.training import Epoch, each_epoch
from ...drawing import Axis, Plot, Shape, number
from ..kit import Frame, Playhead, Slider, Unfolding, cached_run, explorer

EPOCHS, STRIDE = 600, 5
SHAPES: tuple[Shape, ...] = ("ring", "cross", "diamond", "triangle")
ALIKE = 1e-9


@cache
def island() -> tuple[Array, Array]:
    """12 points of class 1, ringed by 24 of class 0. No one line separates them."""
    rng = np.random.default_rng(0)
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False) + 0.1
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    outer = circle * rng.uniform(1.4, 1.9, (24, 1))
    inner = circle[::2] * rng.uniform(0.2, 0.8, (12, 1))
    return np.vstack([outer, inner]), np.repeat([0, 1], [24, 12])


@cached_run(32)
def _run(noise: float, shared: float) -> Unfolding[Epoch]:
    rng = np.random.default_rng(0)
    layers = [
        Layer(shared + noise * rng.normal(size=(2, 4)), np.zeros(4), tanh),
        Layer(shared + noise * rng.normal(size=(4, 1)), np.zeros(1), sigmoid),
    ]
    return Unfolding(islice(each_epoch(layers, *island(), cross_entropy, rate=1), 0, None, STRIDE))


def _plane(layers: list[Layer]) -> Plot:
    plot = Plot(
        "Each hidden neuron's line",
        Axis(-2.2, 2.2, "x₁", ticks=(-2, 0, 2)),
        Axis(-2.2, 2.2, "x₂", ticks=(-2, 0, 2)),
        legend=[("where a neuron's z is 0", "parameter", "line")],
    )
    mesh = plot.mesh(32)
    trace = forward(layers, mesh)
    plot.signed(2 * trace.a[-1] - 1)
    for z in trace.z[0].T:
        plot.contours(z, [0], "parameter")
    inputs, labels = island()
    plot.classes(inputs[:, 0], inputs[:, 1], labels)
    return plot


def _paths(epochs: list[Epoch]) -> Plot:
    plot = Plot(
        "The four neurons' weights",
        Axis(-4.5, 4.5, "weight from x₁"),
        Axis(-4.5, 4.5, "weight from x₂"),
        legend=[(str(index + 1), "parameter", shape) for index, shape in enumerate(SHAPES)],
    )
    paths = np.array([epoch.layers[0].weights for epoch in epochs]).T
    for (across, up), shape, size in zip(paths, SHAPES, (8, 5, 5, 4)):
        plot.curve(across, up, "parameter", 1.2, opacity=0.7)
        plot.points(across[-1], up[-1], "parameter", shape, size)
    return plot


@explorer(
    "Can equal neurons become different?",
    noise=Slider("Random spread", (0, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 0.3, 1), 0),
    shared=Slider("Common weight", (0, 0.25, 0.5, 0.75, 1), 0.5),
    epoch=Playhead("Epoch", range(0, EPOCHS + 1, STRIDE), EPOCHS, speed=20),
)
def symmetry(noise: float, shared: float, epoch: int) -> Frame:
    epochs, progress = _run(noise, shared).reach(epoch // STRIDE)
    now = epochs[-1]
    curve = Plot("The loss", Axis(0, EPOCHS, "epoch"), Axis(0, 1.5, "loss", ticks=(0, 0.5, 1, 1.5)))
    curve.curve([past.number for past in epochs], [past.loss for past in epochs], "loss")
    curve.marker(now.number, now.loss, "loss")

    weights = now.layers[0].weights
    gap = float(np.ptp(weights, axis=1).max())
    inputs, labels = island()
    right = int(((forward(now.layers, inputs).z[-1][:, 0] > 0) == labels).sum())
    if np.abs(weights).max() < ALIKE:
        story = "every weight is 0, so no gradient reaches any weight"
    elif gap < ALIKE:
        story = "the four hidden neurons are identical, so all four draw the same line"
    else:
        story = f"the hidden neurons' weights differ by up to {number(gap)}"
    return Frame(
        [_plane(now.layers), _paths(epochs), curve],
        f"At epoch {now.number} {story}. The network gets {right} of {len(labels)} points right.",
        readouts={"loss": number(now.loss, 3), "largest gap between neurons": number(gap)},
        facts={"gap": gap, "right": right, "loss": now.loss, "layers": now.layers},
        progress=progress,
    )
