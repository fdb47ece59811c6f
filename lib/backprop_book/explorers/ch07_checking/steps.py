"""How good a finite difference is, for each size of step."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from ... import data
from ...core import gradcheck, network
from ...core.activations import relu
from ...core.arrays import Array
from ...core.losses import cross_entropy
from ...drawing import Axis, Plot, number
from ..kit import Choice, Frame, Slider, explorer

STEPS = (*(float(f"{digit}e{power}") for power in range(-16, 0) for digit in (1, 3)), 1.0)
FLOOR = 1e-13
KINK = 0.002
IN_STEPS: dict[float, str] = {-2: "−2ε", -1: "−ε", 0: "0", 1: "ε", 2: "2ε"}
NUDGES = np.arange(-32, 33) / 16


@cache
def _running(precision: str) -> tuple[list[network.Layer], Array, Array]:
    layers = [
        network.Layer(
            layer.weights.astype(precision), layer.bias.astype(precision), layer.activation
        )
        for layer in data.running_network()
    ]
    inputs, targets = data.running_example()
    return layers, inputs.astype(precision), targets.astype(precision)


def _loss(weight: Any) -> Any:
    """The running network's loss as w₂₁ varies, computed in the precision of `weight`."""
    (hidden, output), inputs, targets = _running(weight.dtype.name)
    weights = hidden.weights.copy()
    weights[1, 0] = weight
    trace = network.forward(
        [network.Layer(weights, hidden.bias, hidden.activation), output], inputs
    )
    return type(weight)(network.output_loss(trace, targets, cross_entropy))


class Subject(NamedTuple):
    function: Callable[[Any], Any]
    x: float
    slope: float


@cache
def _subject(name: str) -> Subject:
    layers, inputs, targets = _running("float64")
    _, gradients = network.loss_and_gradients(layers, inputs, targets, cross_entropy)
    return {
        "network": Subject(_loss, layers[0].weights[1, 0], gradients[0].weights[1, 0]),
        "parabola": Subject(lambda x: x * x, 0.3, 0.6),
        "kink": Subject(relu, KINK, 1.0),
    }[name]


@lru_cache(maxsize=32)
def _estimates(name: str, precision: str, difference: gradcheck.Difference) -> Array:
    subject, kind = _subject(name), np.dtype(precision).type
    with np.errstate(all="ignore"):
        found = [difference(subject.function, kind(subject.x), kind(step)) for step in STEPS]
    return np.array(found, dtype=float)


def _errors(estimates: Array, slope: float) -> Array:
    return np.nan_to_num(np.abs(estimates - slope) / abs(slope), nan=np.inf, posinf=np.inf)


def _close_up(subject: Subject, step: float, kind: type) -> tuple[Plot, Array]:
    """The function as the computer sees it, with both axes measured in steps."""
    plot = Plot(
        "Close up: the view zooms in as ε shrinks",
        Axis(-2, 2, "nudge", ticks=IN_STEPS),
        Axis(-2, 2, "change in the function", ticks=IN_STEPS),
        legend=[("computed", "value", "line"), ("true slope", "muted", "dashed")],
        width=320,
        height=260,
    )
    x = kind(subject.x)
    heights = np.array([subject.function(x + kind(nudge * step)) for nudge in NUDGES], dtype=float)
    rises = (heights - heights[len(NUDGES) // 2]) / step
    plot.curve(NUDGES, rises, "value", 2.6)
    plot.curve([-2, 2], [-2 * subject.slope, 2 * subject.slope], "muted", 1.4, dashed=True)
    left, right = np.interp([-1, 1], NUDGES, rises)
    plot.curve([0, 1], [0, right], "ink", 1.2)
    plot.curve([-1, 1], [left, right], "gradient", 1.8)
    plot.points([-1, 1], [left, right], "gradient", size=4.5)
    plot.points([0, 1], [0, right], "ink", "square", 2.5)
    return plot, rises


def _caption(step: float, central: float, rises: Array, subject: Subject, kind: type) -> str:
    """`rises` is the close-up's curve, whose chord any right formula must agree with."""
    opening = f"At ε = {number(step)}"
    left, right = np.interp([-1, 1], NUDGES, rises)
    size = abs(subject.function(kind(subject.x))) + abs(subject.slope) * (abs(subject.x) + step)
    rounding = 4 * float(np.finfo(kind).eps) * float(size) / step
    if not abs(central - (right - left) / 2) <= rounding:
        return f"{opening} the result is not the slope of the orange chord: check the formula."
    if not rises[np.abs(NUDGES) <= 1].any():
        return f"{opening} the nudge is lost in rounding: from −ε to ε, nothing changes."
    error = abs(central / subject.slope - 1)
    if error < FLOOR:
        return f"{opening} the central difference is right to 13 digits or more."
    quality = f"is off by {error:.0%}"
    if error < 0.01:
        quality = f"has about {round(-np.log10(error))} correct digits"
    if abs(central - subject.slope) < rounding:
        cause = "Rounding is the limit, and a shorter step tends to make it worse."
    elif subject.function is relu:
        cause = "The step reaches across the kink."
    else:
        cause = "The function's bend is the limit, and a shorter step does better."
    return f"{opening} the central difference {quality}. {cause}"


@explorer(
    "How small should the step be?",
    step=Slider("Step ε", STEPS, 1),
    precision=Choice("Precision", {"float64": "float64", "float32": "float32"}, "float64"),
    function=Choice(
        "Function",
        {"network": "the loss, along w₂₁", "parabola": "x² at 0.3", "kink": f"ReLU at {KINK}"},
        "network",
    ),
)
def step_size(
    step: float,
    precision: str,
    function: str,
    one_sided_difference: gradcheck.Difference = gradcheck.one_sided_difference,
    central_difference: gradcheck.Difference = gradcheck.central_difference,
) -> Frame:
    subject, kind, at = _subject(function), np.dtype(precision).type, STEPS.index(step)
    close_up, rises = _close_up(subject, step, kind)
    one_sided = _estimates(function, precision, one_sided_difference)
    central = _estimates(function, precision, central_difference)
    one_sided_errors, errors = _errors(one_sided, subject.slope), _errors(central, subject.slope)

    valley = Plot(
        "The error at every step",
        Axis(5e-17, 2, "step ε (log scale)", log=True),
        Axis(FLOOR / 3, 30, "relative error (log scale)", log=True),
        legend=[("one-sided", "ink", "square"), ("central", "gradient", "circle")],
        width=320,
        height=260,
    )
    valley.vline(step)
    valley.curve(STEPS, one_sided_errors.clip(FLOOR, 1e3), "ink", 1.2)
    valley.points(STEPS, one_sided_errors.clip(FLOOR, 1e3), "ink", "square", 2)
    valley.curve(STEPS, errors.clip(FLOOR, 1e3), "gradient", 1.8)
    valley.points(STEPS, errors.clip(FLOOR, 1e3), "gradient", size=2.6)
    valley.marker(step, errors[at].clip(FLOOR, 1e3), "gradient")
    valley.drags(x="step")

    return Frame(
        [close_up, valley],
        _caption(step, central[at], rises, subject, kind),
        readouts={
            "true slope": number(subject.slope, 10),
            "one-sided": number(one_sided[at], 10),
            "central": number(central[at], 10),
        },
        facts={"one_sided_errors": one_sided_errors, "errors": errors, "central": central[at]},
    )
