"""The large picture: one neuron's output over the plane, under the examples."""

from functools import cache, lru_cache

import numpy as np

from ....core.arrays import Array
from ....data.toys import REACH
from ....drawing import CLASS_COLORS, CLASS_SHAPES, Axis, Color, Plot, Shape
from .runs import Examples

# Every fourth or sixth line of this mesh makes a coarser one, for the small pictures.
SIDE = 37
HOLLOW: tuple[str, Color, Shape] = ("held out", "muted", "ring")


@cache
def _axes(regression: bool, held_out: bool = False) -> Plot:
    names = ("below 0", "above 0") if regression else ("class 0", "class 1")
    plot = Plot(
        "",
        Axis(-REACH, REACH, "x₁"),
        Axis(-REACH, REACH, "x₂"),
        legend=[*zip(names, CLASS_COLORS, CLASS_SHAPES), *([HOLLOW] if held_out else [])],
        width=270,
        height=270,
        square=True,
    )
    plot.sketches("drawing")
    return plot


@cache
def mesh() -> Array:
    return _axes(False).mesh(SIDE)


@lru_cache(maxsize=16)
def _marks(examples: Examples, hollow: bool) -> list[str]:
    """The training points, or the held-out ones, which are hollow. A height sets a mark's size."""
    plot = _axes(examples.regression).copy()
    points, targets = examples.held_out if hollow else examples.train
    sizes = 1.5 + np.rint(3 * np.abs(targets)) * 0.6 if examples.regression else 2.4 + 0 * targets
    for size in np.unique(sizes):
        (xs, ys), labels = points[sizes == size].T, targets[sizes == size] > 0
        plot.classes(xs, ys, labels, size + 0.4 * hollow)
        if hollow:
            plot.points(xs, ys, "paper", size=0.55 * size)
    return plot.clipped


def plane(
    title: str, values: Array, sums: Array, examples: Examples, held_out: bool, discretize: bool
) -> Plot:
    """A neuron's `values`, from -1 to 1, and its weighted `sums`, at each point of the mesh."""
    plot = _axes(examples.regression, held_out).copy()
    plot.title = title
    if discretize:
        plot.signed(values, steps=1, strength=0.3, sums=sums)
    else:
        plot.signed(values, steps=3, strength=0.36, sums=sums)
    plot.contours(sums, [0], "muted", 1)
    plot.clipped += _marks(examples, False)
    if held_out:
        plot.clipped += _marks(examples, True)
    return plot
