"""A layer's Jacobian written out in full, beside the small matrix that holds all of it."""

import numpy as np

from ...core.arrays import Array
from ...drawing import Canvas, Color, number
from ..kit import Choice, Frame, explorer
from .batch import SIZES, Batch, batch

TOP = 21


def jacobian(respect: str, given: Batch) -> Array:
    """A row for each entry of Z and a column for each entry of W or A, all read row by row."""
    if respect == "weights":
        return np.kron(given.a, np.eye(len(given.bias)))
    return np.kron(np.eye(len(given.a)), given.weights.T)


def _draw_grid(canvas: Canvas, values: Array, size: float, color: Color) -> None:
    """Draw the matrix below a line of text, leaving its zeros blank."""
    rows, columns = values.shape
    x, y = (canvas.width - size * columns) / 2, TOP
    canvas.cells(x, y, size, 0.17 * (values != 0), color)
    for r in range(rows + 1):
        canvas.line([x, x + size * columns], [y + size * r] * 2, "faint", 0.5)
    for c in range(columns + 1):
        canvas.line([x + size * c] * 2, [y, y + size * rows], "faint", 0.5)
    canvas.outline(x, y, size * columns, size * rows, "muted")
    for r, c in np.argwhere(values):
        canvas.text(x + size * (c + 0.5), y + size * (r + 0.5), number(values[r, c]), color)


@explorer(
    "What is inside a layer's Jacobian?",
    **SIZES,
    respect=Choice("Jacobian", {"inputs": "∂Z/∂A", "weights": "∂Z/∂W"}, "inputs"),
)
def layer_jacobian(examples: int, inputs: int, neurons: int, respect: str) -> Frame:
    given = batch(examples, inputs, neurons)
    full = jacobian(respect, given)
    color: Color = "value" if respect == "weights" else "parameter"
    of, name, small = ("W", "A", given.a) if respect == "weights" else ("A", "Wᵀ", given.weights.T)
    rows, columns = full.shape
    size = min(44, 320 / columns, 288 / rows)

    whole = Canvas(f"The Jacobian ∂Z/∂{of}; a blank is 0", 340, round(size * rows) + 2 * TOP)
    _draw_grid(whole, full, size, color)
    whole.text(170, TOP - 12, f"a column for each entry of {of}: {columns}", "muted")
    whole.text(170, TOP + size * rows + 12, f"a row for each entry of Z: {rows}", "muted")
    kept = Canvas(f"All that backward needs: {name}", 240, round(size * len(small)) + TOP + 4)
    _draw_grid(kept, small, size, color)
    kept.text(120, TOP - 12, "{} × {}".format(*small.shape), "muted")

    copies, zeros = np.count_nonzero(full) // small.size, full.size - np.count_nonzero(full)
    each = "neuron" if respect == "weights" else "example"
    if copies == 1:
        caption = f"With a single {each}, the Jacobian is {name} itself."
    else:
        caption = (
            f"Of the Jacobian's {full.size} entries, {zeros} are zero. The rest are {copies} "
            f"copies of {name}, one for each {each}."
        )
    return Frame([whole, kept], caption, facts={"jacobian": full, "zeros": zeros, "copies": copies})
