"""The sandbox's examples and its training runs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ....core import activations, losses, optimizers
from ....core.arrays import Array
from ....core.evaluation import split
from ....core.initialization import random_layers
from ....core.penalties import Penalty
from ....core.training import Epoch, each_epoch
from ....data import toys
from ...kit import InputError, Stroke, Unfolding, cached_run

POINTS = 400
MOST_LAYERS, MOST_NEURONS = 6, 8


@dataclass(frozen=True, eq=False)
class Examples:
    """Points (n, 2) and their targets (n,). Either part may be empty, on the blank page."""

    regression: bool
    train: tuple[Array, Array]
    held_out: tuple[Array, Array]

    @property
    def loss(self) -> losses.Loss:
        return losses.squared_error if self.regression else losses.cross_entropy


@lru_cache(maxsize=16)
def make_examples(
    name: str, noise: float, held_out: float, seed: int, drawing: tuple[Stroke, ...]
) -> Examples:
    """A toy problem, split. Drawn points all join the training set, thinned to POINTS."""
    train = aside = (np.empty((0, 2)), np.empty(0))
    if name != "blank":
        points, targets = toys.sample(name, POINTS, noise, seed)
        train, aside = split(points, targets, held_out, np.random.default_rng([seed, 1]))
    regression = name in toys.REGRESSION
    low = -1 if regression else 0
    rows = [(*at, 1 if pen == "triangles" else low) for pen, points in drawing for at in points]
    drawn = np.reshape(rows[:: (len(rows) - 1) // POINTS + 1 or 1], (-1, 3))
    train = np.vstack([train[0], drawn[:, :2]]), np.append(train[1], drawn[:, 2])
    return Examples(regression, train, aside)


def read_widths(typed: str) -> tuple[int, ...]:
    """The hidden layers' widths, from text such as "4, 2". Nothing, or 0, means no layer."""
    words = re.findall(r"[^\s,;]+", typed)
    if words == ["0"]:
        return ()
    if len(words) > MOST_LAYERS or not set(words) <= set(map(str, range(1, MOST_NEURONS + 1))):
        raise InputError(
            "layers",
            f"Type up to {MOST_LAYERS} widths from 1 to {MOST_NEURONS}, such as 4,2, "
            "or 0 for no hidden layer.",
        )
    return tuple(map(int, words))


def inputs_at(points: Array, features: Sequence[toys.Feature]) -> Array:
    """A column for each feature. With none, the network is fed a single input that is always 0."""
    inputs = np.zeros((len(points), max(len(features), 1)))
    for column, feature in enumerate(features):
        with np.errstate(all="ignore"):
            values = np.asarray(feature(*points.T.copy()), dtype=float)
        if values.shape not in ((), (len(points),)) or not (np.abs(values) < 1e6).all():
            raise InputError(
                "features",
                "own_feature must return one number for each point, defined everywhere in the "
                "square and less than a million in size.",
            )
        inputs[:, column] = values
    return inputs


@cached_run(12)
def start_run(
    examples: Examples,
    features: tuple[toys.Feature, ...],
    widths: tuple[int, ...],
    activation: str,
    optimizer: str,
    rate: float,
    batch: int,
    penalty: Penalty,
    seed: int,
) -> Unfolding[Epoch]:
    (points, targets), (aside, answers) = examples.train, examples.held_out
    inputs, rng = inputs_at(points, features), np.random.default_rng([seed, 2])
    output = activations.identity if examples.regression else activations.sigmoid
    sizes = [inputs.shape[1], *widths, 1]
    layers = random_layers(sizes, getattr(activations, activation), output, rng)
    if not len(points):
        return Unfolding(iter([Epoch(0, layers, 0, None)]))
    return Unfolding(
        each_epoch(
            layers,
            inputs,
            targets,
            examples.loss,
            rate=rate,
            batch_size=batch,
            rng=rng,
            optimizer=getattr(optimizers, optimizer),
            penalty=penalty if penalty.l1 or penalty.l2 else None,
            validation=(inputs_at(aside, features), answers) if len(aside) else None,
        )
    )
