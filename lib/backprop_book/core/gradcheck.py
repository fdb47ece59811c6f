"""Gradient checking: measure a gradient by nudging, and compare it with the one claimed."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, as_numbers, require_positive
from .losses import Loss
from .network import (
    Backward,
    Layer,
    backward,
    checked_batch,
    forward,
    loss_and_gradients,
    output_loss,
)
from .parameters import flatten, unflatten

Function = Callable[[Any], Any]
Difference = Callable[[Function, Any, Any], Any]
Estimator = Callable[[Function, Array, float], Array]
Verdict = Literal["ok", "too small", "kink", "bug"]

STEPS = (1e-5, 1e-6, 1e-7, 1e-8)
TOLERANCE = 1e-6
# How far rounding may move a function's value, as a share of it: ten units in the last place.
ROUNDING = 10 * float(np.finfo(np.float64).eps)


def one_sided_difference(function: Function, x: Any, step: Any) -> Any:
    return (function(x + step) - function(x)) / step


def central_difference(function: Function, x: Any, step: Any) -> Any:
    return (function(x + step) - function(x - step)) / (2 * step)


def numerical_gradient(function: Function, point: ArrayLike, step: float = 1e-5) -> Array:
    """Central differences for each entry of `point`, in an array of its shape."""
    # Work on a float64 copy: an integer or a float32 cannot hold a small nudge.
    point = np.array(point, dtype=np.float64)
    gradient = np.zeros(point.shape)
    for index in np.ndindex(point.shape):
        # Rounding would swallow a fixed nudge to a huge entry.
        nudge = max(step, 1e-8 * abs(point.item(index)))
        above, below = point.copy(), point.copy()
        above[index] += nudge
        below[index] -= nudge
        gradient[index] = np.squeeze(function(above) - function(below)) / (2 * nudge)
    return gradient


def relative_error(claimed: Array, measured: Array) -> float:
    """0 when the two agree, and 1 when they point in opposite directions."""
    size = np.linalg.norm(claimed) + np.linalg.norm(measured)
    return float(np.linalg.norm(claimed - measured) / size) if size else 0.0


@dataclass(frozen=True)
class Check:
    """One array's gradient, as `claimed` and as `measured`, and the verdict.

    "kink": they differ only where the function has a corner, and so no slope to compare with.
    "too small": they agree, but both are so near 0 that rounding could hide a mistake.
    """

    claimed: Array
    measured: Array
    verdict: Verdict

    @property
    def error(self) -> float:
        with np.errstate(all="ignore"):
            return relative_error(self.claimed, self.measured)

    def __str__(self) -> str:
        # The digits of a smaller error are rounding noise, and differ between machines.
        error = "under 1e-06" if self.error < 1e-6 else f"{self.error:.2g}"
        return f"{self.verdict:9}  relative error {error}"


def check_gradient(
    function: Function,
    point: ArrayLike,
    claimed: ArrayLike,
    tolerance: float = TOLERANCE,
    estimate: Estimator = numerical_gradient,
) -> Check:
    """Judge every entry of the gradient `claimed` for `function` at `point`."""
    require_positive(tolerance, "tolerance")
    point, claimed = as_numbers(point, "point").astype(float), np.array(claimed, dtype=float)
    if claimed.shape != point.shape:
        raise ValueError(f"the gradient has shape {claimed.shape}, the point {point.shape}")
    value = as_numbers(function(point.copy()), "the function's value")
    if value.size != 1:
        raise ValueError(f"the function must return one number, found shape {value.shape}")
    if value.dtype == np.float32:
        raise ValueError("the function returns a float32, too coarse to check; use float64")
    rounding = ROUNDING * max(abs(value.item()), 1)

    measured = np.asarray(estimate(function, point, STEPS[0]))
    if not np.isfinite(measured).all():
        raise ValueError("the function is not finite beside this point; check somewhere else")
    if not np.isfinite(claimed).all():
        return Check(claimed, measured, "bug")
    steps = np.full(point.shape, STEPS[0])

    def mismatched() -> Array:
        return np.abs(claimed - measured) > tolerance * np.abs(measured) + rounding / steps

    if mismatched().any():
        rounding = max(rounding, _noise(function, point))
    # The step may have spanned a sharp bend. Shorten it for as long as that changes the answer.
    unsettled = mismatched()
    for step in STEPS[1:]:
        if not unsettled.any():
            break
        finer = estimate(function, point, step)
        unsettled = unsettled & (np.abs(finer - measured) > rounding / steps)
        measured, steps = np.where(unsettled, finer, measured), np.where(unsettled, step, steps)
        unsettled = unsettled & mismatched()

    suspects = [tuple(index) for index in np.argwhere(mismatched())]
    if not suspects:
        visible = (np.abs(measured) > 100 * rounding / steps).any()
        return Check(claimed, measured, "ok" if visible else "too small")
    corners = (
        any(_at_kink(function, point, i, claimed[i], h, rounding) for h in {STEPS[0], steps[i]})
        for i in suspects
    )
    return Check(claimed, measured, "kink" if all(corners) else "bug")


def _noise(function: Function, point: Array) -> float:
    """The rounding in a function that subtracts large numbers: its jitter along a short line."""
    stride = np.random.default_rng(0).normal(size=point.shape) * np.maximum(np.abs(point), 1)

    def jitter(gap: float) -> float:
        values = [np.asarray(function(point + gap * n * stride)).item() for n in range(1, 17)]
        # Differencing three times removes a smooth curve. The quantile leaves out a stray corner.
        return 2 * float(np.quantile(np.abs(np.diff(values, 3)), 0.8))

    # Even gaps can fall in step with the rounding and hide all of it. If so, try other gaps.
    return next(filter(None, (jitter(1e-8 * np.e**power) for power in range(4))), 0.0)


def _at_kink(
    function: Function, point: Array, index: Any, claimed: float, step: float, rounding: float
) -> bool:
    """Whether the slopes to the left and right differ, with the claimed one between them."""

    def along(entry: float) -> float:
        moved = point.copy()
        moved[index] = entry
        return np.asarray(function(moved)).item()

    def sides(step: float) -> list[float]:
        return sorted(one_sided_difference(along, point[index], h) for h in (-step, step))

    (low, high), (wide_low, wide_high) = sides(step), sides(10 * step)
    # On a smooth curve, a tenth of the step leaves a tenth of the gap. At a corner it all stays.
    corner = high - low > 0.2 * (wide_high - wide_low) + 4 * rounding / step
    slack = 0.01 * (high - low) + abs(wide_low - low) + abs(wide_high - high)
    return bool(corner and low - slack <= claimed <= high + slack)


@dataclass(frozen=True)
class Report:
    """A Check for each (layer, "weights" or "bias"). Layers count from 1, as in the equations."""

    checks: dict[tuple[int, str], Check]

    def layers(self, verdict: Verdict) -> list[int]:
        """The layers that have a check with this verdict."""
        return sorted({key[0] for key, check in self.checks.items() if check.verdict == verdict})

    def __str__(self) -> str:
        return "\n".join(f"layer {n} {part:7}  {check}" for (n, part), check in self.checks.items())


def check_network(
    layers: Sequence[Layer],
    inputs: ArrayLike,
    targets: ArrayLike,
    loss: Loss,
    backward: Backward = backward,
    tolerance: float = TOLERANCE,
    estimate: Estimator = numerical_gradient,
) -> Report:
    """Check a `backward` pass, on a float64 copy of the network. Use a few examples only."""
    batch, wanted = (array.astype(float) for array in checked_batch(layers, inputs, targets, loss))
    point = flatten(layers).astype(float)

    def loss_with(network: list[Layer], index: int, part: str, array: Array) -> float:
        changed = [*network[:index], copy.copy(network[index]), *network[index + 1 :]]
        setattr(changed[index], part, array)
        return output_loss(forward(changed, batch), wanted, loss)

    def checks_at(point: Array) -> dict[tuple[int, str], Check]:
        network = unflatten(point, layers)
        # `backward` gets a copy, so that one which changes the weights cannot move the point.
        spare = unflatten(point.copy(), layers)
        _, gradients = loss_and_gradients(spare, batch.copy(), wanted, loss, backward)
        if len(gradients) != len(layers):
            raise ValueError(f"backward gave {len(gradients)} gradients for {len(layers)} layers")
        checks = {}
        for index, (layer, gradient) in enumerate(zip(network, gradients)):
            for part in ("weights", "bias"):
                function = partial(loss_with, network, index, part)
                try:
                    checks[index + 1, part] = check_gradient(
                        function, getattr(layer, part), getattr(gradient, part), tolerance, estimate
                    )
                except ValueError as error:
                    raise ValueError(f"layer {index + 1} {part}: {error}") from None
        return checks

    checks = checks_at(point)
    doubtful = [
        key
        for key, check in checks.items()
        if check.verdict in ("kink", "bug") and np.isfinite(check.claimed).all()
    ]
    sums = forward(unflatten(point, layers), batch).z
    if doubtful and any((np.abs(z) < STEPS[0]).any() for z in sums):
        # Corners can cancel each other, or hide a bug. A bug is still there a short way off.
        nearby = checks_at(point + np.random.default_rng(0).normal(0, 1e-3, point.shape))
        for key in doubtful:
            verdict: Verdict = "bug" if nearby[key].verdict == "bug" else "kink"
            checks[key] = replace(checks[key], verdict=verdict)
    return Report(checks)
