"""The running network's forward pass, one value at a time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ... import data
from ...core import network
from ...core.arrays import Array
from ...core.losses import cross_entropy
from ...drawing import Color, Diagram, Lines, Span, number
from ...drawing.blocks import Piece
from ..kit import Choice, Frame, Playhead, Slider, explorer, steps
from .diagram import Mark, running_diagram

Forward = Callable[[Sequence[network.Layer], Array], network.Trace]
STEPS = ("inputs", "z₁", "h₁", "z₂", "h₂", "z", "ŷ", "L")


class Neuron(NamedTuple):
    """One neuron's place in the network, and the names of what it reads."""

    node: str
    layer: int
    column: int
    sources: tuple[str, str]
    edges: dict[str, str]
    bias: str


NEURONS = (
    Neuron("h1", 0, 0, ("x₁", "x₂"), {"w11": "w₁₁", "w21": "w₂₁"}, "b₁"),
    Neuron("h2", 0, 1, ("x₁", "x₂"), {"w12": "w₁₂", "w22": "w₂₂"}, "b₂"),
    Neuron("y", 1, 0, ("h₁", "h₂"), {"v1": "v₁", "v2": "v₂"}, "c"),
)
LAYERS = data.running_network()


def _entry(arrays: list[Array], index: int, column: int) -> float:
    """NaN where a reader's forward pass kept nothing."""
    return float(np.ravel(arrays[index])[column]) if index < len(arrays) else np.nan


def _values(trace: network.Trace, inputs: Array, label: str) -> dict[str, float]:
    values = {"x₁": float(inputs[0, 0]), "x₂": float(inputs[0, 1])}
    for neuron, total, output in zip(NEURONS, STEPS[1::2], STEPS[2::2]):
        values[total] = _entry(trace.z, neuron.layer, neuron.column)
        values[output] = _entry(trace.a, neuron.layer + 1, neuron.column)
    values["L"] = cross_entropy.function(np.array([values["z"]]), np.array([float(label)]))
    return values


def _diagram(values: dict[str, float], step: int) -> Diagram:
    marks = {
        key: Mark(number(values[name]), "value", lit=step == 0)
        for key, name in (("x1", "x₁"), ("x2", "x₂"))
    }
    for neuron, summing in zip(NEURONS, (1, 3, 5)):
        layer = LAYERS[neuron.layer]
        marks[neuron.node] = Mark(
            number(values[STEPS[summing + 1]], 3) if step > summing else "?",
            "value" if step >= summing else "faint",
            lit=step in (summing, summing + 1),
            note=f"{neuron.bias} = {number(layer.bias[neuron.column])}",
        )
        for (key, name), weight in zip(neuron.edges.items(), layer.weights[:, neuron.column]):
            color: Color = "parameter" if step >= summing else "faint"
            marks[key] = Mark(f"{name} = {number(weight)}", color, lit=step == summing)
    done = STEPS[step] == "L"
    marks["L"] = Mark(number(values["L"], 3), "loss", lit=True) if done else Mark("?", "faint")
    marks["loss"] = Mark(color="loss" if done else "faint", lit=done)
    return running_diagram("The running network", marks)


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _arithmetic(values: dict[str, float], step: int, label: str) -> Lines:
    rows: list[tuple[int, list[Piece]]] = []

    def add(at: int, formula: str, *working: Piece) -> None:
        result = Span(number(values[STEPS[at]], 3), "loss" if STEPS[at] == "L" else "value")
        reached = [formula, *working, " = ", result]
        rows.append((at, reached if step >= at else [Span(f"{formula} = ?", "muted")]))

    inputs = f"x₁ = {number(values['x₁'])}, x₂ = {number(values['x₂'])}"
    rows.append((0, [Span(inputs, "value")]))
    for neuron, at in zip(NEURONS, (1, 3, 5)):
        layer, total = LAYERS[neuron.layer], STEPS[at]
        terms = " + ".join(x + w for x, w in zip(neuron.sources, neuron.edges.values()))
        rows.append(
            (at, [Span(f"{total} = {terms} + {neuron.bias}", "ink" if step >= at else "muted")])
        )
        working: list[Piece] = [" = "]
        for source, weight in zip(neuron.sources, layer.weights[:, neuron.column]):
            working += [Span(_factor(values[source]), "value"), "×"]
            working += [Span(_factor(weight), "parameter"), " + "]
        add(at, "\N{EM SPACE}", *working, Span(_factor(layer.bias[neuron.column]), "parameter"))
        add(at + 1, f"{STEPS[at + 1]} = σ({total})", f" = σ({number(values[total], 3)})")
    right = values["ŷ"] if label == "1" else 1 - values["ŷ"]
    add(7, "L = −ln ŷ" if label == "1" else "L = −ln(1 − ŷ)", f" = −ln {number(right, 3)}")
    lit = [index for index, (at, _) in enumerate(rows) if at == step]
    return Lines("The arithmetic", [row for _, row in rows], lit, width=330)


def _story(values: dict[str, float], step: int, label: str) -> str:
    if step == 0:
        return "Only the inputs are known. A neuron can start once everything feeding it is known."
    name = STEPS[step]
    result = f"{name} = {number(values[name], 3)}"
    if name == "L":
        return f"The loss compares the prediction with the label, {label}, and comes to {result}."
    who = ("first hidden", "second hidden", "output")[(step - 1) // 2]
    if step % 2:
        return f"The {who} neuron weighs its two inputs and adds its bias: {result}."
    return f"The {who} neuron passes {STEPS[step - 1]} through the sigmoid: {result}."


@explorer(
    "How does an input become a loss?",
    step=Playhead("Step", range(len(STEPS)), 3, names=STEPS, speed=0.8),
    x1=Slider("Input x₁", steps(-3, 3, 0.5), 1),
    x2=Slider("Input x₂", steps(-3, 3, 0.5), 2),
    label=Choice("Label y", {"0": "0", "1": "1"}, "1"),
)
def forward_steps(
    step: int, x1: float, x2: float, label: str, forward: Forward = network.forward
) -> Frame:
    inputs = np.array([[x1, x2]], dtype=float)
    values = _values(forward(data.running_network(), inputs.copy()), inputs, label)
    expected = _values(network.forward(LAYERS, inputs), inputs, label)
    wrong = [name for name in STEPS[1:] if not abs(values[name] - expected[name]) < 1e-9]
    if wrong:
        name = wrong[0]
        caption = (
            f"The code first departs from the formulas at {name}: it gives "
            f"{number(values[name], 3)} where they give {number(expected[name], 3)}."
        )
    else:
        caption = _story(values, step, label)
    return Frame(
        [_diagram(values, step), _arithmetic(values, step, label)],
        caption,
        facts={"values": values, "wrong": wrong},
    )
