"""One forward and one backward pass through a deep untrained network, measured layer by layer."""

from functools import cache, lru_cache

import numpy as np

from ...core import activations, initialization
from ...core.activations import Activation
from ...core.arrays import Array
from ...core.initialization import Initializer
from ...core.network import Layer, backward, forward
from ...drawing import Axis, Color, Plot, number
from ..kit import Choice, Frame, Slider, Toggle, explorer

WIDTH, EXAMPLES, DEEPEST = 64, 16, 30
SCALES = (0.25, 0.35, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.7, 2, 2.5, 3, 4)
NAMES = {"sigmoid": "sigmoid", "tanh": "tanh", "relu": "ReLU", "leaky_relu": "leaky ReLU"}
HEALTHY = (0.03, 30)
FLAT = 0.05  # A neuron with a smaller slope than this passes almost no gradient.
LAYERS = Axis(0, DEEPEST + 1, "layer", ticks=(1, 10, 20, 30))
SIZES = Axis(1e-10, 1e10, "size (log scale)", log=True)


def size(values: Array) -> float:
    """The root of the mean square."""
    return float(np.sqrt(np.vdot(values, values) / values.size))


@lru_cache(maxsize=8)
def _draws(initializer: Initializer) -> list[Array]:
    rng = np.random.default_rng(0)
    return [initializer(WIDTH, WIDTH, rng) for _ in range(DEEPEST)]


def deep_layers(
    depth: int, activation: Activation, initializer: Initializer, scale: float, skips: bool
) -> list[Layer]:
    """With `skips`, a layer computes f(a + aW / √depth): its weights are I + W / √depth."""
    matrices = [scale * weights for weights in _draws(initializer)[:depth]]
    if skips:
        identity = np.eye(WIDTH)
        matrices = [identity + weights / np.sqrt(depth) for weights in matrices]
    return [Layer(weights, np.zeros(WIDTH), activation) for weights in matrices]


@cache
def _probes() -> tuple[Array, Array]:
    """Random inputs, and a random gradient for the last weighted sums, both of size 1."""
    inputs, grad_z = np.random.default_rng(1).normal(size=(2, EXAMPLES, WIDTH))
    return inputs / size(inputs), grad_z / size(grad_z)


def _profile(title: str, sizes: Array, color: Color, end: int) -> Plot:
    plot = Plot(title, LAYERS, SIZES, legend=[("healthy: 0.03 to 30", "faint", "square")])
    plot.polygon([0, LAYERS.high, LAYERS.high, 0], np.repeat(HEALTHY, 2), "faint", 0.4)
    numbers = np.arange(1, len(sizes) + 1)
    plot.curve(numbers, sizes, color, 1.5)
    plot.points(numbers, sizes, color, size=2.2)
    plot.marker(numbers[end], sizes[end], color)
    return plot


def _landing(activation: Activation, z: Array) -> Plot:
    # The outermost bars also count every sum beyond them.
    ticks = {-5.5: "< −5", -3.0: "−3", 0.0: "0", 3.0: "3", 5.5: "> 5"}
    plot = Plot(
        "Where the last layer's sums land",
        Axis(-6.2, 6.2, "weighted sum z", ticks=ticks),
        Axis(0, 1.05, "slope, or share of sums", ticks=(0, 0.25, 0.5, 0.75, 1)),
        legend=[("slope f′(z)", "gradient", "line"), ("sums", "value", "square")],
    )
    edges = np.linspace(-6, 6, 13)
    shares = np.histogram(np.nan_to_num(z).clip(-6, 6), edges)[0] / z.size
    plot.bars(edges[:-1] + 0.5, shares, "value", 0.9, 0.6)
    zs = plot.x.grid(160)
    plot.curve(zs, activation.derivative(zs), "gradient")
    return plot


def fate(arriving: float) -> str:
    """What became of a gradient that set out with size 1."""
    if arriving < HEALTHY[0]:
        return "vanishes"
    return "survives" if arriving <= HEALTHY[1] else "explodes"


@explorer(
    "How much of the gradient reaches the first layer?",
    scale=Slider("Multiply weights by", SCALES, 1),
    depth=Slider("Layers", range(2, DEEPEST + 1), DEEPEST),
    activation=Choice("Activation", NAMES, "relu"),
    start=Choice("Starting weights", {"xavier": "Xavier", "he": "He"}, "xavier"),
    skips=Toggle("Skip connections", False),
)
def gradient_flow(
    scale: float,
    depth: int,
    activation: str,
    start: str,
    skips: bool,
    xavier: Initializer = initialization.xavier,
    he: Initializer = initialization.he,
) -> Frame:
    function = getattr(activations, activation)
    layers = deep_layers(depth, function, he if start == "he" else xavier, scale, skips)
    inputs, grad_z = _probes()
    with np.errstate(over="ignore", invalid="ignore"):
        trace = forward(layers, inputs)
        gradients = backward(layers, trace, grad_z)
        values = np.array([size(a) for a in trace.a[1:]])
        flow = np.array([size(gradient.z) for gradient in gradients])
        flat = float(np.mean(function.derivative(trace.z[-1]) < FLAT))
    factor = flow[0] ** (1 / (depth - 1))

    caption = (
        f"The gradient {fate(flow[0])}: it leaves layer {depth} with size 1 and reaches layer 1 "
        f"with size {number(flow[0])}."
    )
    parts = [
        _profile("Activations, going forward →", values, "value", -1),
        _profile("← Gradients, coming back", flow, "gradient", 0),
        _landing(function, trace.z[-1]),
    ]
    if not parts[0].holds(1, np.append(values, flow)):
        caption += " A curve runs off the edge of its panel."
    return Frame(
        parts,
        caption,
        readouts={
            "gradient's factor per layer": number(factor, 2),
            "size of the last activations": number(values[-1]),
            f"last slopes under {FLAT}": f"{flat:.0%}",
        },
        facts={
            "fate": fate(flow[0]),
            "activations": values,
            "gradients": flow,
            "factor": factor,
            "flat": flat,
        },
    )
