"""Logistic regression: one sigmoid neuron, trained on cross-entropy.

Shapes: inputs (n_examples, n_features), labels (n_examples,), weights (n_features,).
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .activations import sigmoid
from .arrays import Array, as_inputs, as_labels, as_numbers, require_count
from .descent import descend
from .losses import cross_entropy, each_cross_entropy

Gradients = Callable[[Array, float, Array, Array], tuple[Array, float]]
AT_REST = 1e-10


def gradients(weights: Array, bias: float, inputs: Array, labels: Array) -> tuple[Array, float]:
    """The mean cross-entropy's gradient for the weights, and for the bias."""
    z = inputs @ weights + bias
    predictions = sigmoid(z)
    # The reshape stops a column of labels from spreading into a square.
    grad_z = (predictions - labels.reshape(z.shape)) / len(inputs)
    grad_weights = inputs.T @ grad_z
    grad_bias = grad_z.sum()
    return grad_weights, grad_bias


@dataclass(frozen=True)
class Fit:
    """A trained model. `losses[t]` is the loss after t steps; `reason` says why training ended."""

    weights: Array
    bias: float
    losses: Array
    converged: bool
    reason: str

    def predict(self, inputs: ArrayLike) -> Array:
        """The probability of label 1 for each row."""
        inputs = as_inputs(inputs)
        if inputs.shape[1] != len(self.weights):
            raise ValueError(f"inputs has {inputs.shape[1]} columns, the model {len(self.weights)}")
        return sigmoid(inputs @ self.weights + self.bias)


@dataclass(frozen=True)
class Run:
    """Every step of a descent: `weights[t]`, `biases[t]` and `losses[t]` are after t steps."""

    weights: Array
    biases: Array
    losses: Array
    diverged: bool


def train(
    inputs: ArrayLike,
    labels: ArrayLike,
    rate: float,
    steps: int,
    start: ArrayLike | None = None,
    gradients: Gradients = gradients,
) -> Run:
    """Plain descent at a fixed rate. `start` is the weights and then the bias; zeros by default."""
    rows = as_inputs(inputs)
    targets = as_labels(labels, rows)
    size = rows.shape[1] + 1
    start = np.zeros(size) if start is None else as_numbers(start, "start")
    if start.shape != (size,):
        raise ValueError(f"start must hold {size - 1} weights and a bias, found {start.shape}")

    def gradient(point: Array) -> Array:
        grad_weights, grad_bias = gradients(point[:-1], point[-1], rows, targets)
        return np.concatenate([grad_weights, [grad_bias]])

    run = descend(gradient, start, rate, steps)
    return Run(run.path[:, :-1], run.path[:, -1], losses_at(run.path, rows, targets), run.diverged)


def losses_at(points: Array, inputs: Array, labels: Array) -> Array:
    """The loss at each of many points, a row of weights and then a bias for each."""
    # Many at once is quick, and a block at a time keeps the memory small.
    size = max(10_000 // len(inputs), 1)
    blocks = (points[start : start + size] for start in range(0, len(points), size))
    logits = (block[:, :-1] @ inputs.T + block[:, -1:] for block in blocks)
    return np.concatenate([each_cross_entropy(z, labels).mean(axis=1) for z in logits])


def fit(
    inputs: ArrayLike, labels: ArrayLike, max_steps: int = 10_000, gradients: Gradients = gradients
) -> Fit:
    """The maximum-likelihood fit by gradient descent, in the caller's units, with no tuning."""
    rows = as_inputs(inputs).astype(np.float64, copy=False)
    targets = as_labels(labels, rows)
    require_count(max_steps, "max_steps", 1)
    center, mixing = _whitening(rows)
    white = (rows - center) @ mixing
    point, losses, slope = _descend_to_rest(white, targets, max_steps, gradients)
    if targets.min() == targets.max():
        trouble = f"every label is {targets[0]:g}, so no finite bias is best"
    elif slope < AT_REST and _slope_left(white, targets, point) > 1e-7:
        trouble = "the gradient given is zero where the loss still has a slope; check it"
    elif _separates(white, targets, point) or (slope < 1e-7 and _escaping(white, targets, point)):
        trouble = _SEPARABLE
    else:
        trouble = "" if slope < AT_REST else f"the loss was not at rest after {max_steps} steps"
    weights = mixing @ point[:-1]
    bias = float(point[-1] - center @ weights)
    return Fit(weights, bias, np.array(losses), not trouble, trouble or "the gradient reached zero")


_SEPARABLE = (
    "the classes are separable, wholly or in part: larger weights always lower the loss, "
    "so no finite fit is best"
)


def _whitening(inputs: Array) -> tuple[Array, Array]:
    """A center and a matrix that make the features uncorrelated, each with spread 1.

    That rounds the loss's valley into a bowl. Constant and redundant directions are dropped.
    """
    center = inputs.mean(axis=0)
    spread = np.ptp(inputs, axis=0)
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 0)
    _, sizes, directions = np.linalg.svd((inputs - center) * scale, full_matrices=False)
    kept = sizes > 1e-10 * sizes.max(initial=0)
    return center, scale[:, None] * directions[kept].T / sizes[kept] * np.sqrt(len(inputs))


def _descend_to_rest(
    inputs: Array, labels: Array, max_steps: int, gradients: Gradients
) -> tuple[Array, list[float], float]:
    """Descend, setting each rate from the curvature that the step before met.

    It returns the last point, the losses, and the size of the gradient that is left.
    """

    def loss_at(point: Array) -> float:
        return cross_entropy.function(inputs @ point[:-1] + point[-1], labels)

    def gradient_at(point: Array) -> Array:
        return np.append(*gradients(point[:-1], point[-1], inputs, labels))

    point = np.zeros(inputs.shape[1] + 1)
    slope, losses = gradient_at(point), [loss_at(point)]
    safe = rate = 4.0  # On whitened inputs the curvature is at most 1/4.
    for _ in range(max_steps):
        if np.abs(slope).max() < AT_REST:
            break
        while (loss := loss_at(point - rate * slope)) > losses[-1] + 1e-14 and rate > safe:
            rate = max(rate / 4, safe)
        step = -rate * slope
        point = point + step
        losses.append(loss)
        change = gradient_at(point) - slope
        slope = slope + change
        rate = max(step @ change / (change @ change), safe) if change @ change > 0 else safe
    return point, losses, np.abs(slope).max()


def _slope_left(inputs: Array, labels: Array, point: Array) -> float:
    return float(np.abs(np.append(*gradients(point[:-1], point[-1], inputs, labels))).max())


def _separates(inputs: Array, labels: Array, point: Array) -> bool:
    return bool(((inputs @ point[:-1] + point[-1]) * (2 * labels - 1) > 0).all())


def _escaping(inputs: Array, labels: Array, point: Array) -> bool:
    """Whether the gradient is tiny only because the loss flattens toward infinite weights.

    At a true minimum Newton's step is nil. On the way to infinity it moves some logit by about 1.
    """
    design = np.column_stack([inputs, np.ones(len(inputs))])
    z = design @ point
    curvature = design.T @ (design * sigmoid.derivative(z)[:, None])
    sizes, directions = np.linalg.eigh(curvature)
    if sizes[0] <= 1e-13 * sizes[-1]:
        return True
    newton = directions @ ((sigmoid(z) - labels) @ design @ directions / sizes)
    return bool(np.abs(design @ newton).max() > 0.1)
