"""A panel to draw on, in pixels from its top left corner."""

import copy
import json
from collections.abc import Sequence
from html import escape
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from . import fields, marks
from .style import Color, Shape, text_width

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]

# Any wider, and a phone would shrink the panel's 13-unit text to under 12 pixels.
WIDEST = 340


class Canvas:
    """One SVG panel. `title` is shown above it and is its name to a screen reader."""

    def __init__(self, title: str, width: int = 280, height: int = 230) -> None:
        if width > WIDEST:
            raise ValueError(f"a panel is at most {WIDEST} wide, found {width}; use two panels")
        self.title, self.width, self.height = title, width, height
        self.elements: list[str] = []
        self.pointer: dict[str, object] | None = None

    def copy(self) -> Self:
        """A panel with the same marks. Cache a costly backdrop, and draw on copies of it."""
        twin = copy.copy(self)
        twin.elements = self.elements.copy()
        return twin

    def line(
        self,
        xs: ArrayLike,
        ys: ArrayLike,
        color: Color = "ink",
        width: float = 1.5,
        dashed: bool = False,
        opacity: float = 1,
    ) -> None:
        self.elements.append(marks.stroke(marks.polyline(xs, ys), color, width, dashed, opacity))

    def pointing(
        self, start: Point, end: Point, color: Color, width: float = 2, dashed: bool = False
    ) -> None:
        """An arrow."""
        self.elements.append(marks.arrow(start, end, color, width, dashed))

    def dots(
        self, xs: ArrayLike, ys: ArrayLike, color: Color, shape: Shape = "circle", size: float = 3
    ) -> None:
        self.elements.append(marks.markers(xs, ys, color, shape, size))

    def rect(
        self, x: float, y: float, width: float, height: float, color: Color, opacity: float = 1
    ) -> None:
        self.elements.append(marks.fill(marks.box(x, y, width, height), color, opacity))

    def outline(
        self, x: float, y: float, width: float, height: float, color: Color, weight: float = 1
    ) -> None:
        self.elements.append(marks.stroke(marks.box(x, y, width, height), color, weight))

    def text(
        self,
        x: float,
        y: float,
        words: str,
        color: Color = "ink",
        anchor: Anchor = "middle",
        bold: bool = False,
    ) -> None:
        """One line of text, about 16 high, centered vertically on y."""
        self.elements.append(marks.text(x, y, words, color, anchor, bold))

    def cells(self, x: float, y: float, size: float, values: ArrayLike, color: Color) -> None:
        """A matrix as squares, row 0 on top: 0 is blank and 1 is solid `color`.

        Values below 0, down to -1, get the "negative" color and, where it fits, a minus sign.
        """
        self.elements.append(fields.cells(x, y, size, np.asarray(values), color))

    def thumbnail(
        self, x: float, y: float, size: float, values: ArrayLike, sums: fields.Grid | None = None
    ) -> None:
        """A small square picture of a smooth field from -1 to 1; row 0 is at the bottom."""
        grid = np.asarray(values)
        xs, ys = np.linspace(x, x + size, grid.shape[1]), np.linspace(y + size, y, len(grid))
        self.elements.append(fields.signed(xs, ys, grid, steps=2, strength=0.8, sums=sums))

    def key(self, y: float, entries: Sequence[tuple[str, Color, Shape | str]]) -> None:
        """A centered one-row legend. Each entry's sample is a shape, "line" or "dashed"."""
        spans = [(15 if how not in ("line", "dashed") else 22) for _, _, how in entries]
        x = (self.width + 8 - sum(spans) - sum(text_width(e[0]) + 8 for e in entries)) / 2
        for (words, color, how), span in zip(entries, spans):
            if how in ("line", "dashed"):
                self.line([x, x + 16], [y, y], color, 2, how == "dashed")
            else:
                self.dots(x + 6, y, color, how, 4)  # type: ignore[arg-type]
            self.text(x + span, y, words, anchor="start")
            x += span + text_width(words) + 8

    def hotspot(
        self, x: float, y: float, width: float, height: float, **values: float | str | bool
    ) -> None:
        """An invisible rectangle that sets controls to `values` when clicked."""
        setting = escape(json.dumps(values))
        data = marks.box(x, y, width, height)
        self.elements.append(f'<path class="hotspot" data-set="{setting}" d="{data}"/>')

    def content(self) -> str:
        return "".join(self.elements)

    def markup(self) -> str:
        title = escape(self.title)
        pointer = f' data-pointer="{escape(json.dumps(self.pointer))}"' if self.pointer else ""
        return (
            f'<div class="bb-panel" style="--width:{self.width}">'
            f'<div class="bb-title" aria-hidden="true">{title}</div>'
            f'<svg viewBox="0 0 {self.width} {self.height}" role="img" aria-label="{title}"'
            f"{pointer}>{self.content()}</svg></div>"
        )
