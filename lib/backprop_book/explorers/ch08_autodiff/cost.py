"""What a whole table of derivatives costs in each mode."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from ...core.arrays import Array
from ...core.autodiff import Value, backward_order
from ...core.forward_mode import Dual
from ...drawing import Axis, Canvas, Plot
from ..kit import Frame, Playhead, Slider, explorer

MOST = 12
HIDDEN = 3
_RNG = np.random.default_rng(0)
_FIRST = _RNG.normal(size=(HIDDEN, MOST)).tolist()
_SECOND = _RNG.normal(size=(MOST, HIDDEN)).tolist()
X = 0.1


def _weighted(weights: Sequence[float], inputs: Sequence[Any]) -> Any:
    first, *rest = (weight * x for weight, x in zip(weights, inputs))
    return sum(rest, first)


def _network(inputs: Sequence[Any], n_outputs: int) -> list[Any]:
    hidden = [_weighted(weights, inputs).tanh() for weights in _FIRST]
    return [_weighted(weights, hidden) for weights in _SECOND[:n_outputs]]


@cache
def _edges(n_inputs: int, n_outputs: int) -> int:
    """How many edges the graph has. A sweep multiplies and adds once along each."""
    outputs = _network([Value(X) for _ in range(n_inputs)], n_outputs)
    joined = Value(0, tuple((output, 1.0) for output in outputs))
    return sum(len(node.edges) for node in backward_order(joined)[1:])


@cache
def _by_columns(n_inputs: int, n_outputs: int) -> Array:
    table = np.zeros((n_outputs, n_inputs))
    for column in range(n_inputs):
        inputs = [Dual(X, tangent=index == column) for index in range(n_inputs)]
        table[:, column] = [output.tangent for output in _network(inputs, n_outputs)]
    return table


@cache
def _by_rows(n_inputs: int, n_outputs: int) -> Array:
    inputs = [Value(X) for _ in range(n_inputs)]
    table = np.zeros((n_outputs, n_inputs))
    for row, output in enumerate(_network(inputs, n_outputs)):
        output.backward()
        table[row] = [x.grad for x in inputs]
    return table


def _grid(title: str, table: Array, rows: int, columns: int, needed: int, sweeps: int) -> Canvas:
    """The table, with only its first `rows` and `columns` filled in."""
    canvas = Canvas(title, 260, 250)
    cell = min(180 / len(table), 228 / table.shape[1], 45)
    height, width = cell * table.shape[0], cell * table.shape[1]
    left, top = (260 - width) / 2, 114 - height / 2
    shades = 0.2 + 0.8 * np.abs(table) / np.abs(table).max()
    if rows and columns:
        canvas.cells(left, top, cell, shades[:rows, :columns], "gradient")
    for x in np.linspace(left, left + width, table.shape[1] + 1):
        canvas.line([x, x], [top, top + height], "faint", 1)
    for y in np.linspace(top, top + height, len(table) + 1):
        canvas.line([left, left + width], [y, y], "faint", 1)
    canvas.text(130, top - 13, "inputs across, outputs down", "muted")
    done = sweeps >= needed
    progress = f"done in {_sweeps(needed)}" if done else f"{sweeps} of {_sweeps(needed)}"
    canvas.text(130, top + height + 16, progress, bold=done)
    if rows and columns:
        canvas.text(130, top + height + 34, "stronger color: larger derivative", "muted")
    return canvas


def _sweeps(count: int) -> str:
    return f"{count} sweep{'s' * (count != 1)}"


@explorer(
    "Which mode is cheaper?",
    inputs=Slider("Inputs", range(1, MOST + 1), 9),
    outputs=Slider("Outputs", range(1, MOST + 1), 3),
    sweeps=Playhead("Sweeps", range(MOST + 1), 3, speed=2),
)
def mode_cost(inputs: int, outputs: int, sweeps: int) -> Frame:
    by_columns, by_rows = _by_columns(inputs, outputs), _by_rows(inputs, outputs)
    counts = np.arange(1, MOST + 1)
    edges = np.array([_edges(int(count), outputs) for count in counts])
    plot = Plot(
        "Work for the whole table",
        Axis(0.5, MOST + 0.5, "inputs", ticks=(1, 4, 8, 12)),
        Axis(7, 3000, "multiply-adds (log scale)", log=True),
        legend=[("forward", "ink", "square"), ("reverse", "gradient", "circle")],
        height=236,
    )
    plot.vline(inputs)
    plot.curve(counts, counts * edges, "ink", 1.2)
    plot.points(counts, counts * edges, "ink", "square", 2.5)
    plot.curve(counts, outputs * edges, "gradient")
    plot.points(counts, outputs * edges, "gradient")
    plot.drags(x="inputs")

    each = int(edges[inputs - 1])
    verdict = "They cost the same."
    if inputs != outputs:
        winner = "Reverse" if outputs < inputs else "Forward"
        share = min(inputs, outputs) / max(inputs, outputs)
        verdict = f"{winner} mode does {share:.0%} of the other's work."
    return Frame(
        [
            _grid("Forward: a column per sweep", by_columns, outputs, sweeps, inputs, sweeps),
            _grid("Reverse: a row per sweep", by_rows, sweeps, inputs, outputs, sweeps),
            plot,
        ],
        f"Forward mode needs {_sweeps(inputs)} and reverse mode needs {outputs}. {verdict}",
        readouts={
            "edges in the graph": str(each),
            "forward mode's work": str(inputs * each),
            "reverse mode's work": str(outputs * each),
        },
        facts={"edges": each, "by_columns": by_columns, "by_rows": by_rows},
    )
