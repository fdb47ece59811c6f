"""The sandbox's controls, and the words under its panels."""

from collections.abc import Sequence

import numpy as np

from ....core.activations import sigmoid
from ....core.arrays import Array
from ....core.network import Layer, backward, forward, output_gradient
from ....core.penalties import Penalty
from ....data import toys
from ....drawing import number
from ...kit import (
    Checklist,
    Choice,
    Frame,
    Playhead,
    Sketch,
    Slider,
    Stroke,
    Text,
    Toggle,
    explorer,
    steps,
)
from ..curves import EPOCHS, loss_curves
from . import captions
from .plane import SIDE, mesh, plane
from .runs import POINTS, inputs_at, make_examples, read_widths, start_run
from .wiring import diagram, shades

DATA = {
    "circle": "circle",
    "xor": "XOR",
    "blobs": "two blobs",
    "spiral": "spiral",
    "plane": "plane (regression)",
    "hills": "hills (regression)",
    "blank": "blank: draw it",
}
ACTIVATIONS = {
    "tanh": "tanh",
    "relu": "ReLU",
    "leaky_relu": "leaky ReLU",
    "sigmoid": "sigmoid",
    "identity": "linear",
}
OPTIMIZERS = {"plain": "plain", "momentum": "momentum", "rmsprop": "RMSProp", "adam": "Adam"}
FEATURES = dict(zip(toys.FEATURES, ("x₁", "x₂", "x₁²", "x₂²", "x₁x₂", "sin 3x₁", "sin 3x₂", "own")))
RATES = (0.00001, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
BATCHES = (1, 2, 5, 10, 20, 30, 2 * POINTS)
STRENGTHS = (0, 0.001, 0.003, 0.01, 0.03, 0.1, 1)
SHARES = steps(0.1, 0.9, 0.1)


def _find_neuron(typed: str, widths: Sequence[int]) -> tuple[tuple[int, int], dict[str, str]]:
    """The layer and index of the neuron to enlarge, and a problem if there is no such neuron."""
    output = (len(widths) + 1, 0)
    places = {"": output, "out": output}
    for layer, width in enumerate(widths, start=1):
        places |= {f"{layer}.{index + 1}": (layer, index) for index in range(width)}
    if (place := places.get(typed.strip().lower())) is not None:
        return place, {}
    return output, {"neuron": "No such neuron. Click one, or type layer.neuron (as in 1.2) or out."}


def _pictures(layers: Sequence[Layer], inputs: Array) -> tuple[list[Array], list[Array]]:
    """Every layer's outputs and sums over the mesh. A sigmoid's are stretched to -1 to 1."""
    trace = forward(layers, inputs)
    centered = [2 * a - 1 if by.activation is sigmoid else a for a, by in zip(trace.a[1:], layers)]
    return (
        [values.reshape(SIDE, SIDE, -1) for values in (inputs, *centered)],
        [values.reshape(SIDE, SIDE, -1) for values in (inputs, *trace.z)],
    )


@explorer(
    "What can a small network learn?",
    epoch=Playhead("Epoch", EPOCHS, 30, speed=12),
    data=Choice("Data", DATA, "circle"),
    rate=Slider("Rate η", RATES, 0.3),
    layers=Text("Hidden layers", "4,2"),
    activation=Choice("Activation", ACTIVATIONS, "tanh"),
    optimizer=Choice("Optimizer", OPTIMIZERS, "plain"),
    edges=Choice("Edges show", {"weights": "weights", "gradients": "gradients"}, "weights"),
    features=Checklist("Inputs", FEATURES, ("x1", "x2")),
    noise=Slider("Noise", steps(0, 0.5, 0.1), 0),
    held_out=Slider("Held out", SHARES, 0.5, [f"{share:.0%}" for share in SHARES]),
    seed=Slider("Seed", range(10), 0),
    batch=Slider("Batch size", BATCHES, 20, [*map(str, BATCHES[:-1]), "all"]),
    l1=Slider("L1 penalty", STRENGTHS, 0),
    l2=Slider("L2 penalty", STRENGTHS, 0),
    show_held_out=Toggle("Show held out", False),
    discretize=Toggle("Discretize", False),
    pen=Choice("Pen", {"circles": "circles", "triangles": "triangles"}, "triangles"),
    drawing=Sketch("Your points", pen="pen"),
    neuron=Text("Enlarge neuron", "out"),
)
def sandbox(
    epoch: int,
    data: str,
    rate: float,
    layers: str,
    activation: str,
    optimizer: str,
    edges: str,
    features: tuple[str, ...],
    noise: float,
    held_out: float,
    seed: int,
    batch: int,
    l1: float,
    l2: float,
    show_held_out: bool,
    discretize: bool,
    pen: str,
    drawing: tuple[Stroke, ...],
    neuron: str,
    own_feature: toys.Feature = toys.own_feature,
) -> Frame:
    widths = read_widths(layers)
    examples = make_examples(data, noise, held_out, seed, drawing)
    chosen = tuple(own_feature if key == "own" else toys.FEATURES[key] for key in features)
    penalty = Penalty(l1, l2)
    run, progress = start_run(
        examples, chosen, widths, activation, optimizer, rate, batch, penalty, seed
    ).reach(epoch)
    network, (points, targets) = run[-1].layers, examples.train

    gradients = [np.zeros_like(layer.weights) for layer in network]
    trace = forward(network, inputs_at(points, chosen))
    if len(points):
        grad_z = output_gradient(network, trace, targets[:, None], examples.loss)
        gradients = [gradient.weights for gradient in backward(network, trace, grad_z)]
    pictures, sums = _pictures(network, inputs_at(mesh(), chosen))
    (depth, index), problems = _find_neuron(neuron, widths)
    hidden = depth <= len(widths)
    enlarged = pictures[depth][:, :, index].ravel()
    stride = 4 if sum(widths) <= 20 else 6
    parts = [
        plane(
            f"Neuron {index + 1} of layer {depth}" if hidden else "The network's output",
            shades(enlarged) if hidden else enlarged,
            sums[depth][:, :, index].ravel(),
            examples,
            show_held_out,
            discretize,
        ),
        diagram(
            [FEATURES[key] for key in features] or ["none"],
            [picture[::stride, ::stride] for picture in pictures],
            [picture[::stride, ::stride] for picture in sums],
            gradients if edges == "gradients" else [layer.weights for layer in network],
            edges,
            (depth, index),
        ),
        loss_curves(run if len(points) else [], width=240, height=270),
    ]
    if not len(points):
        caption = f"Click or drag in the square to add {pen}, then change the pen and add the rest."
        return Frame(parts, caption, problems=problems)

    scores = captions.scores(network, trace, examples, chosen)
    diverged = progress is None and len(run) <= epoch
    caption = captions.result(run, examples, scores)
    if diverged:
        caption += " In the next epoch the numbers blew up, so training stopped; lower the rate."
    elif not features:
        caption += " With no input checked, it has to give every point the same answer."
    else:
        caption += captions.trouble(run, trace, optimizer, rate, penalty)
    sizes = [float(np.abs(gradient).mean()) for gradient in gradients]
    weights, bias = network[depth - 1].weights[:, index], network[depth - 1].bias[index]
    listed = ", ".join(number(weight, 2) for weight in weights)
    checked = run[-1].validation_loss
    return Frame(
        parts,
        caption,
        readouts={
            "training loss": number(run[-1].loss),
            "held-out loss": "no points" if checked is None else number(checked),
            "mean gradient size, by layer": ", ".join(map(number, sizes)),
            "enlarged neuron": f"weights {listed}; bias {number(bias, 2)}",
        },
        facts={"run": run, "scores": scores, "gradient_sizes": sizes, "diverged": diverged},
        problems=problems,
        progress=progress,
    )
