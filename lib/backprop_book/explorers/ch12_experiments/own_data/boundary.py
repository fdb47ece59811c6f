"""The model's guesses over two of its inputs, under a sample of the held-out rows."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ....core.arrays import Array
from ....core.network import Layer, forward
from ....data.tables import Split, Table
from ....drawing import CLASS_COLORS, CLASS_SHAPES, Axis, Plot, text_width
from .words import shortened

MOST_POINTS = 300
SIDE = 36


def _sample(n_rows: int, most: int) -> Array:
    return np.random.default_rng(0).permutation(n_rows)[:most]


@lru_cache(maxsize=2)
def telling_inputs(split: Split) -> list[int]:
    """All inputs: measurements before indicators, then by how far apart the class means are."""
    rows = _sample(len(split.train_labels), 2000)
    inputs, labels = split.train_inputs[rows], split.train_labels[rows]
    apart = sum(
        inputs[labels == label].mean(axis=0) ** 2 * np.mean(labels == label)
        for label in np.unique(labels)
    )
    varied = ((inputs > inputs.min(axis=0)) & (inputs < inputs.max(axis=0))).any(axis=0)
    return np.argsort(-np.round(apart + 2 * varied, 9), kind="stable").tolist()


def _axis(values: Array, name: str, room: float) -> Axis:
    low, high = float(values.min()), float(values.max())
    margin = max(0.08 * (high - low), 1e-9 * abs(high)) if high > low else max(abs(high) / 10, 0.5)
    low, high = low - margin, high + margin
    ticks = Axis(low, high).marked()
    if len(set(ticks.values())) < len(ticks):
        ticks = {value: shortened(f"{value:.12g}", 80) for value in ticks}
    stride = int(len(ticks) * (max(map(text_width, ticks.values())) + 8) / 170) + 1
    return Axis(low, high, shortened(name, room), ticks=dict(list(ticks.items())[::stride]))


def boundary(
    layers: Sequence[Layer], table: Table, split: Split, across: int, up: int, wrong: Array
) -> Plot:
    """Other inputs are held at their training means. If `across` is `up`, plot probabilities."""
    rows = _sample(len(wrong), MOST_POINTS)
    both, labels = [across, up], split.held_out_labels[rows]
    center, scale = split.center[both], split.scale[both]
    xs, ys = (split.held_out_inputs[rows][:, both] * scale + center).T
    names, classes = table.feature_names, table.class_names
    room = 255 / len(classes) - 23
    legend = [
        (shortened(name, room), color, shape)
        for name, color, shape in zip(classes if room > 50 else [], CLASS_COLORS, CLASS_SHAPES)
    ]
    chance = Axis(-0.1, 1.1, "probability of each class", ticks=(0, 0.5, 1))
    title = "The boundary" if across != up else "The model"
    plot = Plot(
        f"{'A slice' if len(names) > len({across, up}) else title} (mistakes ringed)",
        _axis(xs, names[across], 180),
        _axis(ys, names[up], 190) if across != up else chance,
        legend,
        height=250,
    )
    places = plot.mesh(SIDE) if across != up else np.column_stack([plot.x.grid()] * 2)
    inputs = np.zeros((len(places), len(names)))
    inputs[:, both] = (places - center) / scale
    trace = forward(layers, inputs)
    logits, chances = trace.z[-1], trace.a[-1]
    if len(classes) == 2:
        logits, chances = np.hstack([-logits, logits]), np.hstack([1 - chances, chances])

    if across == up:
        for label, curve in enumerate(chances.T):
            plot.curve(places[:, 0], curve, CLASS_COLORS[label % len(CLASS_COLORS)])
        ys = labels / (len(classes) - 1) + np.random.default_rng(0).uniform(-0.05, 0.05, len(rows))
    else:
        for label in np.unique(logits.argmax(axis=1)):
            lead = logits[:, label] - np.delete(logits, label, axis=1).max(axis=1)
            plot.region(lead, CLASS_COLORS[label % len(CLASS_COLORS)])
            plot.contours(lead, [0], "muted", 0.8)
    plot.classes(xs, ys, labels, size=2.6, opacity=0.85)
    plot.points(xs[wrong[rows]], ys[wrong[rows]], "ink", "ring", 5.5, opacity=0.55)
    return plot
