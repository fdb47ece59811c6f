"""Single SVG elements, from pixel coordinates."""

from html import escape

import numpy as np
from numpy.typing import ArrayLike

from .style import Color, Shape

# Browsers draw very distant coordinates slowly or not at all.
FAR = 1e5


def coordinates(template: str, xs: ArrayLike, ys: ArrayLike) -> str:
    """`template`, which holds two %.1f, filled in for each point. Undefined points are dropped."""
    pairs = np.empty((np.size(xs), 2))
    pairs[:, 0], pairs[:, 1] = np.asarray(xs).ravel(), np.asarray(ys).ravel()
    if not np.vdot(pairs, pairs) < FAR**2:
        pairs = pairs[~np.isnan(pairs).any(axis=1)].clip(-1e300, 1e300)
        # A point that is far both ways comes straight in, so a line toward it keeps its direction.
        # One that is far only one way, as on a time axis, keeps its other coordinate.
        sizes = np.abs(pairs)
        both = sizes.min(axis=1, keepdims=True) > FAR / 100
        pairs = np.where(both, pairs / np.maximum(sizes.max(axis=1, keepdims=True) / FAR, 1), pairs)
        pairs = pairs.clip(-FAR, FAR)
    return (template * len(pairs)) % tuple(pairs.ravel().tolist())


def polyline(xs: ArrayLike, ys: ArrayLike) -> str:
    """Path data through the points."""
    return coordinates("L%.1f %.1f", xs, ys).replace("L", "M", 1)


def _opacity(opacity: float) -> str:
    return "" if opacity == 1 else f' opacity="{opacity:.2f}"'


def stroke(
    data: str, color: Color, width: float = 2, dashed: bool = False, opacity: float = 1
) -> str:
    dashes = f' stroke-dasharray="4 {3 + width:.1f}"' if dashed else ""
    style = f'stroke-width="{width:.2g}"{dashes}{_opacity(opacity)}'
    return f'<path class="line c-{color}" {style} d="{data}"/>'


def fill(data: str, color: Color, opacity: float = 1, kind: str = "area") -> str:
    return f'<path class="{kind} c-{color}"{_opacity(opacity)} d="{data}"/>'


def box(x: float, y: float, width: float, height: float) -> str:
    """Path data for a rectangle."""
    return f"M{x:.1f} {y:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}z"


def markers(
    xs: ArrayLike, ys: ArrayLike, color: Color, shape: Shape, size: float, opacity: float = 1
) -> str:
    """One element for any number of markers; `size` is their radius."""
    r, d = f"{size:.1f}", f"{2 * size:.1f}"
    if shape == "circle":
        return stroke(coordinates("M%.1f %.1fh0", xs, ys), color, 2 * size, opacity=opacity)
    tail = {
        "triangle": f"m0 -{1.2 * size:.1f}l{1.15 * size:.1f} {d}h-{2.3 * size:.1f}z",
        "square": f"m-{r} -{r}h{d}v{d}h-{d}z",
        "diamond": f"m0 -{r}l{r} {r}l-{r} {r}l-{r} -{r}z",
        "cross": f"m-{r} -{r}l{d} {d}m0 -{d}l-{d} {d}",
        "ring": f"m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0 -{d} 0",
    }[shape]
    data = coordinates("M%.1f %.1f" + tail, xs, ys)
    if shape in ("cross", "ring"):
        return stroke(data, color, 1.6, opacity=opacity)
    return fill(data, color, opacity, "area mark")


def _through(*points: complex) -> str:
    """Path data through a few points. For so few, plain Python is quicker than numpy."""
    near = (point / max(abs(point) / FAR, 1) for point in points)
    return "M" + "L".join(f"{point.real:.1f} {point.imag:.1f}" for point in near)


def arrow(
    start: tuple[float, float], end: tuple[float, float], color: Color, width: float, dashed: bool
) -> str:
    tail, tip = complex(*start), complex(*end)
    length = abs(tip - tail)
    if not 0.5 < length < np.inf:
        return ""
    head = (tip - tail) / length * min(5 + 2 * width, length)
    shaft = _through(tail, tip - 0.9 * head)
    barbs = _through(tip, tip - head * (1 + 0.45j), tip - head * (1 - 0.45j))
    return stroke(shaft, color, width, dashed) + fill(barbs, color)


def text(
    x: float,
    y: float,
    words: str,
    color: Color = "ink",
    anchor: str = "middle",
    bold: bool = False,
    upright: bool = False,
) -> str:
    """Text centered vertically on y. It has a rim of the page's color, to stand out from lines."""
    turn = f' transform="rotate(-90 {x:.1f} {y:.1f})"' if upright else ""
    weight = ' font-weight="600"' if bold else ""
    place = f'x="{x:.1f}" y="{y + 4.5:.1f}" text-anchor="{anchor}"{turn}'
    return f'<text class="c-{color}" {place}{weight}>{escape(words)}</text>'
