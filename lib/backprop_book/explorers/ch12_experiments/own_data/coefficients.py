"""Logistic regression's coefficients in the table's own units, and how far to trust them."""

from collections import Counter

import numpy as np

from ....core.arrays import Array
from ....core.network import Layer
from ....data import tables
from ....data.tables.wording import quoted
from ....drawing import Notes, Table, number
from .convergence import CLOSE, Status
from .words import shortened

MOST_CELLS = 1500
TITLES = {
    "converged": "Coefficients (converged)",
    "separable": "Coefficients (no best values exist)",
    "moving": "Coefficients (not converged)",
    "unchecked": "Coefficients (convergence not confirmed)",
}
VERDICTS = {
    "converged": f"Descent has converged: each standardized weight is within about {CLOSE} of a "
    "best fit.",
    "separable": "Every training row is classified correctly, so larger coefficients always lower "
    "the loss and descent cannot converge. Their sizes depend on when it stopped. An L2 penalty "
    "gives them a best value.",
    "moving": "Descent has not converged, so do not quote these values. Try more epochs or another "
    "rate. If some keep growing, an input separates part of the rows perfectly; add an L2 penalty.",
    "unchecked": "The gradient is small, but there are too many coefficients to confirm that "
    "descent has converged. See whether more epochs change them.",
}


def in_own_units(layer: Layer, table: tables.Table, split: tables.Split) -> Array:
    """A row for each input and then one for the bias; a column for each output.

    Two kinds of shift change no prediction, so both are taken out: the same amount added to every
    class, and an amount moved from the bias to all the indicators of one column.
    """
    lines = [split.in_own_units(*output) for output in zip(layer.weights.T, layer.bias)]
    values = np.array([[*weights, bias] for weights, bias in lines]).T
    for source, count in Counter(table.feature_sources).items():
        if count > 1:
            first = table.feature_sources.index(source)
            shift = values[first : first + count].mean(axis=0)
            values[first : first + count] -= shift
            values[-1] += shift
    return values - values.mean(axis=1, keepdims=True) if len(lines) > 1 else values


def coefficient_parts(
    values: Array, table: tables.Table, split: tables.Split, status: Status, l2: float
) -> tuple[Table, Notes]:
    per_spread = values[:-1] * split.scale[:, None]
    notes = [VERDICTS[status]]
    if values.shape[1] == 1:
        header = ["per unit", "per spread"]
        cells = np.column_stack([values[:-1], per_spread])
        notes.append(
            f"One more unit of an input adds its coefficient to the logit for "
            f"{quoted(table.class_names[1])}, with the other inputs fixed. A spread is one "
            "standard deviation of the training rows."
        )
    else:
        header, cells = [shortened(name, 110) for name in table.class_names], values[:-1]
        notes.append(
            "One more unit of an input adds its coefficient to that class's logit, with the other "
            "inputs fixed. Only differences between classes matter."
        )
    if len(table.feature_sources) > len(table.used_columns):
        notes.append(
            "For indicators made from the same column, only the differences matter. "
            "Their coefficients are shifted to average zero."
        )
    if l2:
        notes.append("The L2 penalty pulls the coefficients toward zero.")
    shown = np.sort(np.argsort(-np.abs(per_spread).max(axis=1))[: MOST_CELLS // len(header)])
    if len(shown) < len(cells):
        notes.append(f"Listed: the {len(shown)} strongest of {len(cells):,} inputs.")
    rows = [
        [shortened(table.feature_names[i], 190), *map(number, cells[i].tolist())] for i in shown
    ]
    rows.append(["(bias)", *map(number, values[-1]), *[""] * (len(header) - values.shape[1])])
    return Table(TITLES[status], ["input", *header], rows, 440), Notes("How to read them", notes)
