"""The network behind the drawing pad, trained in small pieces so that the pen never waits."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ... import data
from ...core.arrays import Array
from ...core.digit_reader import soften, train_reader
from ...core.losses import one_hot
from ...core.network import Layer
from ...data.pen_shapes import SHAPES, distorted
from ...data.strokes import picture
from ..kit import Unfolding, cached_run

COPIES = 25
EPOCHS = 20
DECAY = 0.0003


class Reader(NamedTuple):
    """A network, and the average picture to subtract from its inputs."""

    layers: list[Layer]
    average: Array


def _training(augmented: bool) -> Iterator[Reader | None]:
    """None for each piece of preparation, and then the network after each epoch."""
    yield None
    sets = [data.digits()]
    rng = np.random.default_rng(0)
    for digit, shapes in SHAPES.items() if augmented else ():
        for shape in shapes:
            copies = [picture(distorted(shape, rng)).ravel() for _ in range(COPIES)]
            sets.append((np.array(copies), np.full(COPIES, digit)))
            yield None
    pictures, labels = map(np.concatenate, zip(*sets))
    average = pictures.mean(axis=0)
    for epoch in train_reader(pictures - average, soften(one_hot(labels, 10)), DECAY, EPOCHS):
        yield Reader(epoch.layers, average)


class Trainee:
    """A network in training. `augmented` adds distorted pen shapes to the scanned digits."""

    def __init__(self, augmented: bool) -> None:
        self._work = cached_run(1)(lambda: Unfolding(_training(augmented)))
        self._pieces = 2 + EPOCHS + (sum(map(len, SHAPES.values())) if augmented else 0)
        # Several are kept, since two views of the figure may take turns to ask.
        self._echoed: deque[object] = deque(maxlen=8)

    def latest(self, drawing: object) -> tuple[Reader | None, float | None]:
        """The newest network, and the progress. It trains only while the drawing stands still."""
        work = self._work()
        if drawing in self._echoed:
            work.reach(self._pieces - 1)
        else:
            self._echoed.append(drawing)
        done = work.items
        finished = len(done) == self._pieces or work.ended
        return done[-1] if done else None, None if finished else len(done) / self._pieces


@cache
def trainee(augmented: bool) -> Trainee:
    return Trainee(augmented)
