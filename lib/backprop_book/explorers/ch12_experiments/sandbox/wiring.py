"""The network's diagram: a picture for each neuron, and a weight or a gradient on each edge."""

from collections.abc import Sequence

import numpy as np

from ....core.arrays import Array
from ....drawing import Canvas, Color, marks, text_width

WIDTH, HEIGHT = 340, 270
THICKNESSES = (0.3, 0.7, 1.2, 1.9, 2.7, 3.6)
# An edge moves up one thickness at each of these sizes.
WEIGHT_STEPS = (0.1, 0.4, 1, 2, 3.5)
GRADIENT_STEPS = (1e-5, 1e-4, 1e-3, 1e-2, 1e-1)
UNSEEN_WEIGHT = 0.01


def shades(values: Array) -> Array:
    """Values for a picture: unchanged, unless they have to be shrunk to fit from -1 to 1."""
    return values / max(np.abs(values).max(), 1)


def _edges(left: float, starts: Array, right: float, ends: Array, values: Array, kind: str) -> str:
    """All the edges of one layer, as one path for each thickness and sign."""
    color: Color = "parameter" if kind == "weights" else "gradient"
    sizes = np.abs(values)
    levels = np.searchsorted(WEIGHT_STEPS if kind == "weights" else GRADIENT_STEPS, sizes)
    paths: dict[tuple[int, bool], str] = {}
    for i, j in np.argwhere(sizes > (UNSEEN_WEIGHT if kind == "weights" else 0)).tolist():
        style = int(levels[i, j]), bool(values[i, j] < 0)
        paths[style] = (
            paths.get(style, "") + f"M{left:.0f} {starts[i]:.0f}L{right:.0f} {ends[j]:.0f}"
        )
    return "".join(
        marks.stroke(data, color, THICKNESSES[level], negative, 0.75)
        for (level, negative), data in sorted(paths.items())
    )


def diagram(
    names: Sequence[str],
    pictures: Sequence[Array],
    sums: Sequence[Array],
    edges: Sequence[Array],
    kind: str,
    enlarged: tuple[int, int],
) -> Canvas:
    """`pictures[l]` is (rows, columns, neurons) for layer l, from the inputs to the output.

    `sums[l]` is the same before the activation.
    """
    canvas = Canvas(f"The neurons and their {kind}", WIDTH, HEIGHT)
    color: Color = "parameter" if kind == "weights" else "gradient"
    canvas.key(9, [("above zero", color, "line"), ("below zero", color, "dashed")])
    counts = [picture.shape[2] for picture in pictures]
    margin = max(map(text_width, names)) + 8
    size = min(44, (HEIGHT - 44) / max(counts) - 4, 0.52 * (WIDTH - margin) / len(counts))
    xs = np.linspace(margin, WIDTH - size - 4, len(counts))
    pitch = min((HEIGHT - 44) / max(counts), 1.8 * size + 10)
    ys = [HEIGHT / 2 + pitch * (np.arange(count) - (count - 1) / 2) for count in counts]

    for layer, values in enumerate(edges):
        left, right = xs[layer] + size + 1, xs[layer + 1] - 1
        canvas.elements.append(_edges(left, ys[layer], right, ys[layer + 1], values, kind))
    for name, y in zip(names, ys[0]):
        canvas.text(margin - 5, y, name, anchor="end")
    for layer, x in enumerate(xs):
        last = layer == len(xs) - 1
        canvas.text(x + size / 2, HEIGHT - 9, "out" if last else str(layer or "in"), "muted")
        for index, top in enumerate(ys[layer] - size / 2):
            canvas.thumbnail(
                x, top, size, shades(pictures[layer][..., index]), sums[layer][..., index]
            )
            lit = (layer, index) == enlarged
            canvas.outline(x, top, size, size, "ink" if lit else "muted", 2.2 if lit else 0.8)
            if layer:
                canvas.hotspot(x, top, size, size, neuron="out" if last else f"{layer}.{index + 1}")
    return canvas
