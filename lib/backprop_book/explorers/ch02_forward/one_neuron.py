"""What a neuron's weights and bias do to its boundary."""

import numpy as np

from ...core import network
from ...core.activations import sigmoid
from ...drawing import Axis, Plot, number
from ..kit import Frame, Slider, explorer, steps

REACH = 4
WEIGHTS = steps(-3, 3, 0.2)


def _plane(layer: network.Layer, x1: float, x2: float) -> Plot:
    plot = Plot(
        "The output for every input",
        Axis(-REACH, REACH, "x₁"),
        Axis(-REACH, REACH, "x₂"),
        legend=[
            ("under 0.5", "negative", "square"),
            ("over 0.5", "positive", "square"),
            ("weights", "parameter", "line"),
        ],
        width=300,
        height=250,
        square=True,
    )
    plot.signed(2 * network.predict([layer], plot.mesh(25)) - 1, steps=6, strength=0.6)
    normal = complex(*layer.weights[:, 0])
    if normal:
        # As complex numbers: the boundary's nearest point to the origin, and a quarter turn.
        foot = -layer.bias[0] * normal / abs(normal) ** 2
        ends = foot + 1j * normal / abs(normal) * np.array([-2, 2]) * REACH
        plot.curve(ends.real, ends.imag, "ink", 1.5)
        tip = foot + normal
        plot.arrow((foot.real, foot.imag), (tip.real, tip.imag), "parameter", 2.5)
    plot.marker(x1, x2, "value")
    plot.drags("x1", "x2")
    return plot


def _squashing(z: float, output: float) -> Plot:
    plot = Plot(
        "The sigmoid at the blue dot",
        Axis(-8, 8, "weighted sum z", ticks=(-8, -4, 0, 4, 8)),
        Axis(-0.05, 1.05, "output σ(z)", ticks=(0, 0.5, 1)),
        width=300,
        height=250,
    )
    plot.polygon([-8, 0, 0, -8], [-1, -1, 2, 2], "negative", 0.1)
    plot.polygon([8, 0, 0, 8], [-1, -1, 2, 2], "positive", 0.1)
    plot.vline(0, "ink", dashed=False)
    plot.curve(plot.x.grid(), sigmoid(plot.x.grid()))
    plot.curve([z, z, -8], [-1, output, output], "muted", 1.2, dashed=True)
    plot.marker(z, output, "value")
    return plot


@explorer(
    "What do a neuron's weights and bias do?",
    bias=Slider("Bias b", WEIGHTS, 0.2),
    w1=Slider("Weight w₁", WEIGHTS, 0.6),
    w2=Slider("Weight w₂", WEIGHTS, -0.4),
    x1=Slider("Input x₁", steps(-3.5, 3.5, 0.5), 1),
    x2=Slider("Input x₂", steps(-3.5, 3.5, 0.5), 2),
)
def neuron(bias: float, w1: float, w2: float, x1: float, x2: float) -> Frame:
    layer = network.Layer(np.array([[w1], [w2]]), np.array([bias]), sigmoid)
    trace = network.forward([layer], np.array([[x1, x2]]))
    z, output = round(trace.z[0].item(), 10), trace.a[1].item()
    if w1 == w2 == 0:
        place = "With both weights at 0, every input gets this output and there is no boundary"
    elif z == 0:
        place = "The dot is on the boundary"
    else:
        place = f"The dot is on the side where the output is {'over' if z > 0 else 'under'} 0.5"
        if abs(w1) * REACH + abs(w2) * REACH <= abs(bias):
            place = "The boundary is out of view"
    return Frame(
        [_plane(layer, x1, x2), _squashing(z, output)],
        f"At ({number(x1)}, {number(x2)}) the weighted sum is {number(z, 2)} "
        f"and the output is {number(output, 2)}. {place}.",
        facts={"z": z, "output": output},
    )
