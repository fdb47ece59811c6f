"""What a sandbox run has achieved, and what is holding it back."""

from collections.abc import Sequence

import numpy as np

from ....core.activations import relu
from ....core.evaluation import accuracy
from ....core.network import Layer, Trace, predict
from ....core.penalties import Penalty
from ....core.training import Epoch
from ....data import toys
from ....drawing import number
from ..curves import overfitting, percent
from .runs import Examples, inputs_at

STRONG_PENALTY = 0.1
HIGH_ADAPTIVE_RATE = 0.3


def scores(
    layers: Sequence[Layer], trace: Trace, examples: Examples, features: Sequence[toys.Feature]
) -> dict[str, float]:
    """The accuracies. `trace` is the forward pass over the training points."""
    if examples.regression:
        return {}
    found = {"training": accuracy(trace.a[-1], examples.train[1])}
    points, labels = examples.held_out
    if len(points):
        found["held-out"] = accuracy(predict(layers, inputs_at(points, features)), labels)
    return found


def result(run: Sequence[Epoch], examples: Examples, accuracies: dict[str, float]) -> str:
    last = run[-1]
    if examples.regression:
        (_, heights), (_, aside) = examples.train, examples.held_out
        flat = examples.loss(np.full(len(aside), heights.mean()), aside)
        words = (
            f"the held-out loss is {number(last.validation_loss or 0)}, where always guessing "
            f"the mean height gives {number(flat)}"
        )
    else:
        shares = [f"{percent(score)} of the {name} points" for name, score in accuracies.items()]
        words = f"the network gets {' and '.join(shares)} right"
    return f"At epoch {last.number} {words}."


def _dead_layer(layers: Sequence[Layer], trace: Trace) -> int | None:
    """The first ReLU layer, counted from 1, that is off for every input."""
    if layers[0].activation is not relu:
        return None
    return next((depth for depth, a in enumerate(trace.a[1:-1], 1) if not a.any()), None)


def trouble(
    run: Sequence[Epoch], trace: Trace, optimizer: str, rate: float, penalty: Penalty
) -> str:
    """A sentence on the likeliest reason that a run is going badly, if there is one."""
    if dead := _dead_layer(run[-1].layers, trace):
        return (
            f" Layer {dead} is dead: its ReLUs are off at every training point, so no gradient "
            "gets through. Try another seed, or wider layers."
        )
    if len(run) == 1:
        return ""
    if penalty.l1 + penalty.l2 >= STRONG_PENALTY:
        return " A penalty this strong pulls even the useful weights toward zero."
    if optimizer in ("rmsprop", "adam") and rate >= HIGH_ADAPTIVE_RATE:
        return (
            f" This optimizer can move every weight by about {number(rate)} a step, whatever the "
            "gradient's size. Try a rate of 0.03."
        )
    return overfitting(run)
