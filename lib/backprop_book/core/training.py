"""The training loop: forward, loss, backward, update, batch after batch and epoch after epoch."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, require_count, require_positive
from .descent import RUNAWAY
from .losses import Loss
from .network import (
    Backward,
    Layer,
    backward,
    checked_batch,
    forward,
    output_gradient,
    output_loss,
    scored,
)
from .optimizers import Memory, Optimizer, plain
from .parameters import flatten, unflatten
from .penalties import Penalty


@dataclass(frozen=True)
class Epoch:
    """The network after `number` epochs, and its losses (without any penalty) at that moment."""

    number: int
    layers: list[Layer]
    loss: float
    validation_loss: float | None


@dataclass
class History:
    """The trained `layers`, and `losses[t]` after t epochs.

    `outcome` is "finished", "stopped" or "diverged". Either way, all that it holds is finite.
    """

    layers: list[Layer]
    losses: list[float] = field(default_factory=list)
    validation_losses: list[float] = field(default_factory=list)
    outcome: str = "finished"


def batches(
    inputs: Array, targets: Array, batch_size: int, rng: np.random.Generator
) -> Iterator[tuple[Array, Array]]:
    """Every example once, in a fresh random order, batch_size at a time."""
    order = rng.permutation(len(inputs))
    for start in range(0, len(order), batch_size):
        chosen = order[start : start + batch_size]
        yield inputs.take(chosen, axis=0), targets.take(chosen, axis=0)


def each_epoch(
    layers: Sequence[Layer],
    inputs: ArrayLike,
    targets: ArrayLike,
    loss: Loss,
    *,
    rate: float | Callable[[int], float],
    batch_size: int | None = None,
    rng: np.random.Generator | None = None,
    optimizer: Optimizer = plain,
    penalty: Penalty | None = None,
    validation: tuple[ArrayLike, ArrayLike] | None = None,
    backward: Backward = backward,
    exact_loss: bool = True,
) -> Iterator[Epoch]:
    """Train a copy of `layers`, yielding epoch 0 (untrained), 1, 2... It ends only by diverging.

    `rate` is a number, or a function of how many epochs are done. Without a `batch_size` each
    epoch is one step on all the examples. With one, `rng` shuffles them. Without `exact_loss`,
    an epoch's loss is the mean that its batches met on the way, which saves a forward pass.
    """
    inputs, targets = checked_batch(layers, inputs, targets, loss)
    held_out = None if validation is None else checked_batch(layers, *validation, loss)
    if batch_size is not None:
        require_count(batch_size, "batch_size", 1)
        if rng is None:
            raise ValueError("mini-batches are shuffled; pass rng=np.random.default_rng(0)")
    point = flatten(layers)
    layers = unflatten(point, layers)
    memory: Memory = {}
    seen: list[tuple[Array, Array]] = []

    for number in count():
        step_size = rate(number) if callable(rate) else rate
        require_positive(step_size, "rate")
        with np.errstate(over="ignore", invalid="ignore"):
            if seen:
                measured = loss.function(*map(np.concatenate, zip(*seen)))
            else:
                trace = forward(layers, inputs)
                measured = output_loss(trace, targets, loss)
            checked = held_out and output_loss(forward(layers, held_out[0]), held_out[1], loss)
            healthy = measured < RUNAWAY and np.vdot(point, point) < RUNAWAY**2
        if not healthy and number == 0:
            raise ValueError(f"the loss is {measured:g} before training; scale the data down")
        if not healthy:
            return
        yield Epoch(number, unflatten(point.copy(), layers), measured, checked)

        seen, whole = [], [(inputs, targets)]
        groups = batches(inputs, targets, batch_size, rng) if batch_size and rng else whole
        with np.errstate(over="ignore", invalid="ignore"):
            for batch_inputs, batch_targets in groups:
                # A step on all the examples reuses the pass that measured the loss.
                if batch_size or not exact_loss:
                    trace = forward(layers, batch_inputs)
                if not exact_loss:
                    seen.append((scored(trace, loss), batch_targets))
                grad_z = output_gradient(layers, trace, batch_targets, loss)
                gradients = backward(layers, trace, grad_z)
                if penalty:
                    for layer, gradient in zip(layers, gradients):
                        gradient.weights = gradient.weights + penalty.gradient(layer.weights)
                point -= optimizer(flatten(gradients), step_size, memory)


def train(
    layers: Sequence[Layer],
    inputs: ArrayLike,
    targets: ArrayLike,
    loss: Loss,
    *,
    epochs: int,
    progress: Callable[[Epoch], object] | None = None,
    **settings: Any,
) -> History:
    """Train a copy of `layers` for `epochs` epochs, with the `settings` of `each_epoch`.

    `progress` is called with every epoch. Interrupting (Ctrl+C, or Jupyter's stop button) ends
    training and returns the history so far. With mini-batches, each loss is the mean over that
    epoch's batches unless you pass `exact_loss=True`.
    """
    require_count(epochs, "epochs")
    settings.setdefault("exact_loss", settings.get("batch_size") is None)
    history = History(list(layers))
    try:
        for epoch in islice(each_epoch(layers, inputs, targets, loss, **settings), epochs + 1):
            history.layers = epoch.layers
            history.losses.append(epoch.loss)
            if epoch.validation_loss is not None:
                history.validation_losses.append(epoch.validation_loss)
            if progress:
                progress(epoch)
    except KeyboardInterrupt:
        history.outcome = "stopped"
    else:
        history.outcome = "finished" if len(history.losses) > epochs else "diverged"
    return history
