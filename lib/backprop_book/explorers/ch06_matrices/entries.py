"""One entry of a layer's gradient: its row and column, its wires and its terms."""

from typing import NamedTuple

import numpy as np

from ...core import network
from ...core.activations import identity
from ...core.arrays import Array
from ...drawing import Canvas, Color, Lines, Span, number
from ...drawing.blocks import Piece
from ..kit import Choice, Frame, Slider, explorer
from .batch import MOST, SIZES, Batch, batch, layer_results
from .wires import draw_wires

WIDE, HIGH = 34, 25


class Matrix(NamedTuple):
    name: str
    values: Array
    color: Color


class Product(NamedTuple):
    """`left @ right`, and what each entry's sum runs over."""

    left: Matrix
    right: Matrix
    name: str
    color: Color
    summed: str


def _product(result: str, given: Batch) -> Product:
    grad_z = Matrix("∂L/∂Z", given.grad_z, "gradient")
    match result:
        case "forward":
            a, weights = Matrix("A", given.a, "value"), Matrix("W", given.weights, "parameter")
            return Product(a, weights, "AW", "value", "input")
        case "weights":
            flipped = Matrix("Aᵀ", given.a.T, "value")
            return Product(flipped, grad_z, "∂L/∂W", "gradient", "example")
        case "bias":
            ones = Matrix("ones", np.ones((1, len(given.a))), "muted")
            return Product(ones, grad_z, "∂L/∂b", "gradient", "example")
    flipped = Matrix("Wᵀ", given.weights.T, "parameter")
    return Product(grad_z, flipped, "∂L/∂A", "gradient", "neuron")


def _computed(result: str, given: Batch, backward: network.Backward) -> Array:
    if result == "forward":
        layer = network.Layer(given.weights, np.zeros_like(given.bias), identity)
        return network.forward([layer], given.a).z[0]
    return np.asarray(layer_results(given, backward)[result], dtype=float)


def _draw_matrix(canvas: Canvas, x: float, y: float, matrix: Matrix, lit: Array) -> None:
    rows, columns = matrix.values.shape
    canvas.outline(x, y, WIDE * columns, HIGH * rows, matrix.color)
    for (r, c), value in np.ndenumerate(matrix.values):
        if bold := bool(lit[r, c]):
            canvas.rect(x + WIDE * c, y + HIGH * r, WIDE, HIGH, matrix.color, 0.16)
        words = number(value, 0 if value % 1 == 0 else 1) if abs(value) < 1000 else "?"
        canvas.text(x + WIDE * (c + 0.5), y + HIGH * (r + 0.5), words, matrix.color, bold=bold)


def _scheme(product: Product, found: Array, row: int, column: int) -> Canvas:
    """The left factor beside the result and the right one above, so that row meets column."""
    canvas = Canvas("A row times a column", 340, 262)
    (rows, inner), columns = product.left.values.shape, found.shape[1]
    x = 170 + WIDE * (inner - columns) / 2 + 7
    y = 131 + HIGH * (inner - rows) / 2 + 7
    left, top = x - 14 - WIDE * inner, y - 14 - HIGH * inner
    in_row, in_column = np.arange(rows)[:, None] == row, np.arange(columns) == column
    _draw_matrix(canvas, left, y, product.left, in_row.repeat(inner, axis=1))
    _draw_matrix(canvas, x, top, product.right, np.tile(in_column, (inner, 1)))
    _draw_matrix(canvas, x, y, Matrix("", found, product.color), in_row & in_column)
    canvas.outline(x + WIDE * column, y + HIGH * row, WIDE, HIGH, "ink", 2)
    canvas.pointing((x - 13, y + HIGH * (row + 0.5)), (x - 1, y + HIGH * (row + 0.5)), "ink", 1.5)
    across = x + WIDE * (column + 0.5)
    canvas.pointing((across, y - 13), (across, y - 1), "ink", 1.5)

    first, second, below = product.left, product.right, y + HIGH * rows + 13
    beside = min(left + WIDE * inner / 2, x - 52)
    canvas.text(beside, below, f"{first.name} ({rows} × {inner})", first.color)
    canvas.text(
        x + WIDE * columns / 2, top - 11, f"{second.name} ({inner} × {columns})", second.color
    )
    beside = max(x + WIDE * columns / 2, x + 42)
    canvas.text(beside, below, f"{product.name} ({rows} × {columns})", product.color, bold=True)
    for r, c in np.ndindex(found.shape):
        canvas.hotspot(x + WIDE * c, y + HIGH * r, WIDE, HIGH, row=r + 1, column=c + 1)
    return canvas


def _terms(product: Product, row: int, column: int) -> list[Piece]:
    def shown(value: float, color: Color) -> Span:
        return Span(f"({number(value)})" if value < 0 else number(value), color)

    pieces: list[Piece] = []
    for first, second in zip(product.left.values[row], product.right.values[:, column]):
        pieces += [" + ", shown(first, product.left.color), " × "]
        pieces.append(shown(second, product.right.color))
    return pieces[1:]


def _story(result: str, product: Product, row: int, column: int) -> str:
    count = product.left.values.shape[1]
    terms = f"{count} terms, one for each" if count > 1 else "1 term, for the only"
    terms += f" {product.summed}"
    weights, inputs = (
        f"Their {x}s are" if count > 1 else f"Its {x} is" for x in ("weight", "input")
    )
    r, c = row + 1, column + 1
    return {
        "forward": f"Neuron {c} gathers from every input of example {r}: {terms}. "
        f"{weights} column {c} of W.",
        "inputs": f"In example {r}, input {c} fed every neuron, so its gradient has {terms}. "
        f"{weights} row {c} of W, which is column {c} of Wᵀ.",
        "weights": f"Every example used the wire from input {r} to neuron {c}, so its gradient "
        f"has {terms}. {inputs} column {r} of A, which is row {r} of Aᵀ.",
        "bias": f"Every example had the bias of neuron {c} added to it, so its gradient has "
        f"{terms}. That is the sum of column {c} of ∂L/∂Z.",
    }[result]


@explorer(
    "Which terms make one entry of a gradient?",
    result=Choice(
        "Show",
        {
            "inputs": "∂L/∂A, inputs",
            "weights": "∂L/∂W, weights",
            "bias": "∂L/∂b, bias",
            "forward": "AW, forward",
        },
        "inputs",
    ),
    row=Slider("Entry's row", range(1, MOST + 1), 1),
    column=Slider("Entry's column", range(1, MOST + 1), 2),
    **SIZES,
)
def matrix_backward(
    result: str,
    row: int,
    column: int,
    examples: int,
    inputs: int,
    neurons: int,
    backward: network.Backward = network.backward,
) -> Frame:
    given = batch(examples, inputs, neurons)
    product = _product(result, given)
    wanted = product.left.values @ product.right.values
    r, c = min(row, wanted.shape[0]) - 1, min(column, wanted.shape[1]) - 1
    caption = _story(result, product, r, c)
    try:
        found = _computed(result, given, backward)
        if found.shape != wanted.shape:
            raise ValueError(f"it gives {product.name} the shape {found.shape}, not {wanted.shape}")
    except (ValueError, TypeError) as error:
        found = np.full(wanted.shape, np.nan)
        caption = f"The code of backward fails at these sizes: {str(error).rstrip('. ')}."
    else:
        if wrong := int((~np.isclose(found, wanted)).sum()):
            caption = (
                f"The code of backward gives {product.name} the right shape, but {wrong} of its "
                f"{wanted.size} entries {'differs' if wrong == 1 else 'differ'} from the sums."
            )
    total: list[Piece] = [" = ", Span(number(wanted[r, c]), product.color)]
    if np.isfinite(found[r, c]) and not np.isclose(found[r, c], wanted[r, c]):
        total.append(Span(f" ≠ {number(found[r, c])}", "alert"))
    heading = f"Row {r + 1}, column {c + 1} of {product.name}"
    if (row, column) != (r + 1, c + 1):
        heading += ", the nearest entry: the matrix is only {} × {}".format(*wanted.shape)
    return Frame(
        [
            _scheme(product, found, r, c),
            draw_wires(result, given, r, c),
            Lines(heading, [[*_terms(product, r, c), *total]], lit=[0], width=800),
        ],
        caption,
        facts={"found": found, "entry": (r, c), "total": wanted[r, c], "summed": product.summed},
    )
