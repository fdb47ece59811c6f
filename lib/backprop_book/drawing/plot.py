"""A panel with axes, drawn on in the data's own units."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import fields, marks
from .axes import Axis
from .canvas import Anchor, Canvas, Point
from .style import CLASS_COLORS, CLASS_SHAPES, Color, Shape, text_width


class Plot(Canvas):
    """Marks are clipped to the axes. Canvas's own methods still take pixels, and draw on top.

    `legend` entries are (text, color, a shape or "line" or "dashed"), in one row above the axes.
    `square` makes the plotting area as wide as it is high, so that right angles look right.
    """

    def __init__(
        self,
        title: str,
        x: Axis,
        y: Axis,
        legend: Sequence[tuple[str, Color, Shape | str]] = (),
        width: int = 280,
        height: int = 230,
        square: bool = False,
    ) -> None:
        super().__init__(title, width, height)
        self.x, self.y = x, y
        self.clipped: list[str] = []
        x_ticks, y_ticks = x.marked(), y.marked()
        widest = max(map(text_width, y_ticks.values()), default=0)
        self.left = max(widest, 20) + (24 if y.label else 8)
        self.right = width - 15.0
        self.top = 24.0 if legend else 9.0
        self.bottom = height - (38.0 if x.label else 22.0)
        if square:
            spare = (self.right - self.left) - (self.bottom - self.top)
            self.left, self.right = self.left + max(spare, 0) / 2, self.right - max(spare, 0) / 2
            self.bottom += min(spare, 0)
        self._draw_axes(x_ticks, y_ticks, max(widest, 20))
        if legend:
            self.key(9, legend)

    def _draw_axes(self, x_ticks: dict[float, str], y_ticks: dict[float, str], gap: float) -> None:
        across, down = self.px(list(x_ticks)).tolist(), self.py(list(y_ticks)).tolist()
        ticks = "".join(f"M{x:.1f} {self.bottom:.1f}v4" for x in across)
        ticks += "".join(f"M{self.left:.1f} {y:.1f}h-4" for y in down)
        self.elements.append(marks.stroke(marks.box(*self.area) + ticks, "faint", 1))
        for x, words in zip(across, x_ticks.values()):
            half = text_width(words) / 2
            self.text(min(x, self.width - half), self.bottom + 13, words, "muted")
        for y, words in zip(down, y_ticks.values()):
            self.text(self.left - 6, min(y, self.bottom - 3), words, "muted", "end")
        if self.x.label:
            self.text((self.left + self.right) / 2, self.bottom + 29, self.x.label)
        if self.y.label:
            middle = (self.top + self.bottom) / 2
            self.elements.append(
                marks.text(self.left - gap - 15, middle, self.y.label, upright=True)
            )

    @property
    def area(self) -> tuple[float, float, float, float]:
        """The plotting area's left, top, width and height in pixels."""
        return self.left, self.top, self.right - self.left, self.bottom - self.top

    def copy(self) -> Self:
        twin = super().copy()
        twin.clipped = self.clipped.copy()
        return twin

    def px(self, xs: ArrayLike) -> NDArray[Any]:
        return self.left + self.x.fraction(xs) * (self.right - self.left)

    def py(self, ys: ArrayLike) -> NDArray[Any]:
        return self.bottom - self.y.fraction(ys) * (self.bottom - self.top)

    def pixel(self, x: float, y: float) -> Point:
        return float(self.px(x)), float(self.py(y))

    def holds(self, xs: ArrayLike, ys: ArrayLike) -> bool:
        """Whether all these points are in view."""
        fractions = np.append(self.x.fraction(xs), self.y.fraction(ys))
        return bool((np.abs(fractions - 0.5) <= 0.5 + 1e-9).all())

    def curve(
        self,
        xs: ArrayLike,
        ys: ArrayLike,
        color: Color = "value",
        width: float = 2,
        dashed: bool = False,
        opacity: float = 1,
    ) -> None:
        data = marks.polyline(self.px(xs), self.py(ys))
        self.clipped.append(marks.stroke(data, color, width, dashed, opacity))

    def points(
        self,
        xs: ArrayLike,
        ys: ArrayLike,
        color: Color = "value",
        shape: Shape = "circle",
        size: float = 3,
        opacity: float = 1,
    ) -> None:
        self.clipped.append(marks.markers(self.px(xs), self.py(ys), color, shape, size, opacity))

    def classes(
        self, xs: ArrayLike, ys: ArrayLike, labels: ArrayLike, size: float = 3, opacity: float = 1
    ) -> None:
        """Points with a color and a shape for each class 0, 1, 2..."""
        xs, ys, labels = np.asarray(xs), np.asarray(ys), np.ravel(labels).astype(int)
        for label in sorted(set(labels.tolist())):
            color = CLASS_COLORS[label % len(CLASS_COLORS)]
            shape = CLASS_SHAPES[(label + label // len(CLASS_SHAPES)) % len(CLASS_SHAPES)]
            self.points(xs[labels == label], ys[labels == label], color, shape, size, opacity)

    def marker(self, x: float, y: float, color: Color, arrow: Color = "alert") -> None:
        """The "you are here" dot. Out of view, it becomes an arrow on the edge that it left by."""
        across, down = self.pixel(x, y)
        edge = min(max(across, self.left), self.right), min(max(down, self.top), self.bottom)
        beyond = complex(across, down) - complex(*edge)
        if abs(beyond) < 0.5:
            self.dots(across, down, "paper", size=6.5)
            self.dots(across, down, color, size=5)
        elif np.isfinite(beyond):
            back = complex(*edge) - 16 * beyond / abs(beyond)
            self.pointing((back.real, back.imag), edge, arrow, 2.5)

    def arrow(
        self, start: Point, end: Point, color: Color, width: float = 2, dashed: bool = False
    ) -> None:
        self.clipped.append(marks.arrow(self.pixel(*start), self.pixel(*end), color, width, dashed))

    def vline(self, x: float, color: Color = "muted", dashed: bool = True) -> None:
        self.curve([x, x], [self.y.low, self.y.high], color, 1.2, dashed)

    def hline(self, y: float, color: Color = "muted", dashed: bool = True) -> None:
        self.curve([self.x.low, self.x.high], [y, y], color, 1.2, dashed)

    def polygon(self, xs: ArrayLike, ys: ArrayLike, color: Color, opacity: float = 0.15) -> None:
        self.clipped.append(marks.fill(marks.polyline(self.px(xs), self.py(ys)), color, opacity))

    def bars(
        self,
        xs: ArrayLike,
        heights: ArrayLike,
        color: Color,
        width: float = 0.8,
        opacity: float = 1,
    ) -> None:
        """Upright bars from zero (or from the bottom, on a log axis), centered on `xs`."""
        xs = np.atleast_1d(xs)
        base = self.bottom if self.y.log else float(self.py(0))
        tops = np.nan_to_num(self.py(np.atleast_1d(heights)), nan=base).clip(0, self.height)
        spans = zip(self.px(xs - width / 2), self.px(xs + width / 2), tops)
        data = "".join(marks.box(left, top, right - left, base - top) for left, right, top in spans)
        self.clipped.append(marks.fill(data, color, opacity))

    def label(
        self,
        x: float,
        y: float,
        words: str,
        color: Color = "ink",
        anchor: Anchor = "middle",
        dx: float = 0,
        dy: float = 0,
    ) -> None:
        """Text near a data point, shifted by (dx, dy) pixels and kept inside the axes."""
        across, down = self.pixel(x, y)
        width = text_width(words)
        before = {"start": 0, "middle": width / 2, "end": width}[anchor]
        across = min(max(across + dx, self.left + before + 3), self.right - width + before - 3)
        down = min(max(down + dy, self.top + 10), self.bottom - 11)
        if np.isfinite(across + down):
            self.text(across, down, words, color, anchor)

    def mesh(self, count: int = 40) -> NDArray[Any]:
        """Points (count², 2) that cover the axes. The field methods take one value for each."""
        return np.stack(np.meshgrid(self.x.grid(count), self.y.grid(count)), axis=-1).reshape(-1, 2)

    def _field(self, values: ArrayLike) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        count = round(np.size(values) ** 0.5)
        xs, ys = (
            np.linspace(self.left, self.right, count),
            np.linspace(self.bottom, self.top, count),
        )
        return xs, ys, np.reshape(values, (count, count))

    def contours(
        self, values: ArrayLike, levels: Iterable[float], color: Color = "ink", width: float = 1.5
    ) -> None:
        self.clipped.append(fields.contours(*self._field(values), levels, color, width))

    def basin(self, values: ArrayLike, levels: Iterable[float], color: Color = "loss") -> None:
        """A landscape from above: contour lines, and deeper color on lower ground."""
        self.clipped.append(fields.basin(*self._field(values), levels, color))

    def signed(
        self,
        values: ArrayLike,
        steps: int = 3,
        strength: float = 0.33,
        sums: ArrayLike | None = None,
    ) -> None:
        """Shade values from -1 to 1. For a probability p, pass 2p - 1, and its logits as `sums`."""
        xs, ys, grid = self._field(values)
        smooth = None if sums is None else np.reshape(sums, grid.shape)
        self.clipped.append(fields.signed(xs, ys, grid, steps, strength, smooth))

    def region(self, values: ArrayLike, color: Color, opacity: float = 0.18) -> None:
        """Tint where the values are above zero."""
        self.clipped.append(fields.region(*self._field(values), color, opacity))

    def drags(self, x: str | None = None, y: str | None = None) -> None:
        """Let a pointer on the axes set the sliders with these names."""
        self._takes_pointer(sliders=[x, y])

    def sketches(self, control: str) -> None:
        """Let a pointer on the axes add strokes to the Sketch control with this name."""
        self._takes_pointer(sketch=control)

    def _takes_pointer(self, **target: object) -> None:
        ranges = [[axis.low, axis.high, axis.log] for axis in (self.x, self.y)]
        self.pointer = {"area": [round(side, 1) for side in self.area], "ranges": ranges, **target}

    def content(self) -> str:
        left, top, width, height = (f"{side:.1f}" for side in self.area)
        # A nested <svg> clips what it holds, with no id that could collide with another figure's.
        window = f'x="{left}" y="{top}" width="{width}" height="{height}"'
        inside = "".join(self.clipped)
        view = f'viewBox="{left} {top} {width} {height}"'
        return f"<svg {window} {view}>{inside}</svg>{super().content()}"
