"""Grids of numbers as vector shapes, which stay sharp and follow the page's theme."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, cast

import contourpy
import numpy as np
from numpy.typing import NDArray

from . import marks
from .style import Color

Grid = NDArray[Any]
SHADES = 12


def _tracer(xs: Grid, ys: Grid, values: Grid) -> contourpy.ContourGenerator:
    if not np.isfinite(values).all():
        values = np.nan_to_num(values, posinf=1e30, neginf=-1e30)
    # contourpy.contour_generator() takes longer to check for masks than to trace a small grid.
    return contourpy.SerialContourGenerator(
        xs + np.zeros(values.shape),
        ys[:, None] + np.zeros(values.shape),
        np.asarray(values, dtype=float),
        np.zeros(values.shape, dtype=bool),
        corner_mask=False,
        line_type=contourpy.LineType.ChunkCombinedOffset,
        fill_type=contourpy.FillType.ChunkCombinedOffset,
        quad_as_tri=False,
        z_interp=contourpy.ZInterp.Linear,
    )


def _path(traced: object) -> str:
    (points,), (offsets,) = cast(tuple[list[Grid | None], list[Grid]], traced)
    if points is None:
        return ""
    lengths = (offsets[1:] - offsets[:-1]).tolist()
    template = "".join("M%.1f %.1f" + "L%.1f %.1f" * (length - 1) for length in lengths)
    return template % tuple(points.ravel().tolist())


def contours(
    xs: Grid, ys: Grid, values: Grid, levels: Iterable[float], color: Color, width: float
) -> str:
    tracer = _tracer(xs, ys, values)
    return marks.stroke("".join(_path(tracer.lines(level)) for level in levels), color, width)


def basin(xs: Grid, ys: Grid, values: Grid, levels: Iterable[float], color: Color) -> str:
    """A tint below each level, with its edge drawn: the lowest ground gets the deepest color."""
    tracer = _tracer(xs, ys, values)
    paths = (_path(tracer.filled(-np.inf, level)) for level in levels)
    return "".join(f'<path class="basin c-{color}" d="{path}"/>' for path in paths)


def region(xs: Grid, ys: Grid, values: Grid, color: Color, opacity: float) -> str:
    """A tint wherever the values are above zero."""
    return marks.fill(_path(_tracer(xs, ys, values).filled(0, np.inf)), color, opacity)


def signed(
    xs: Grid, ys: Grid, values: Grid, steps: int, strength: float, sums: Grid | None = None
) -> str:
    """Values from -1 to 1 in the "negative" and "positive" colors, deeper away from zero.

    If the values are a rising function of `sums`, the edges are traced through those instead. A
    coarse grid would give a straight edge ripples where that function has a kink or a steep part.
    """
    levels = np.multiply.outer(np.arange(steps) / steps + 1e-9, [1, -1])
    if sums is not None:
        levels = np.interp(levels, np.sort(values, None), np.sort(sums, None), -1e30, 1e30)
    tracer, tint = _tracer(xs, ys, values if sums is None else sums), strength / steps
    return "".join(
        marks.fill(_path(tracer.filled(high, np.inf)), "positive", tint)
        + marks.fill(_path(tracer.filled(-np.inf, low)), "negative", tint)
        for high, low in levels.tolist()
    )


@lru_cache(maxsize=64)
def _squares(x: float, y: float, size: float, shape: tuple[int, ...]) -> list[tuple[str, str]]:
    """Path data for each cell of a matrix, row by row: its square, and its minus sign."""
    square, minus = f"h{size:.2f}v{size:.2f}h{-size:.2f}z", f"h{size * 0.3:.1f}"
    corners = ((x + size * column, y + size * row) for row, column in np.ndindex(shape))
    return [
        (f"M{left:.1f} {top:.1f}{square}", f"M{left + 0.35 * size:.1f} {top + size / 2:.1f}{minus}")
        for left, top in corners
    ]


def cells(x: float, y: float, size: float, values: Grid, color: Color) -> str:
    shades = np.rint(np.nan_to_num(values).clip(-1, 1) * SHADES).astype(int).ravel().tolist()
    paths: defaultdict[int, str] = defaultdict(str)
    signs: dict[Color, str] = {"ink": "", "paper": ""}
    for shade, (square, minus) in zip(shades, _squares(x, y, size, values.shape)):
        paths[shade] += square
        signs["paper" if shade < -SHADES / 2 else "ink"] += minus * (shade < 0 and size >= 6)
    tints = (
        marks.fill(data, color if shade > 0 else "negative", abs(shade) / SHADES)
        for shade, data in sorted(paths.items())
        if shade
    )
    return "".join(tints) + "".join(
        marks.stroke(data, ink, 1, opacity=0.7) for ink, data in signs.items() if data
    )
