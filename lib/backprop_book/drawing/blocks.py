"""Parts of a frame that are text rather than pictures. They wrap to fit the screen."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from html import escape

from .style import Color


@dataclass(frozen=True)
class Span:
    """Words in a role's color."""

    words: str
    color: Color = "ink"


@dataclass(frozen=True)
class Fraction:
    """A stacked fraction, such as Fraction("∂L", "∂w₁", "gradient")."""

    top: str
    bottom: str
    color: Color = "ink"


Piece = str | Span | Fraction


def _inline(piece: Piece | Sequence[Piece]) -> str:
    if isinstance(piece, str):
        return escape(piece)
    if isinstance(piece, Span):
        return f'<span class="c-{piece.color}">{escape(piece.words)}</span>'
    if isinstance(piece, Fraction):
        return (
            f'<span class="bb-fraction c-{piece.color}"><span>{escape(piece.top)}</span>'
            f'<span class="bb-unseen"> / </span><span>{escape(piece.bottom)}</span></span>'
        )
    return "".join(map(_inline, piece))


def _block(title: str, width: int, body: str) -> str:
    """`width` is the least room that the block asks for beside its neighbors."""
    heading = f'<div class="bb-title">{escape(title)}</div>' if title else ""
    return f'<div class="bb-block" style="--width:{width}">{heading}{body}</div>'


def _rows(rows: Sequence[str], lit: Collection[int]) -> str:
    return "".join(
        f'<div class="lit" aria-current="step">{row}</div>' if index in lit else f"<div>{row}</div>"
        for index, row in enumerate(rows)
    )


@dataclass(frozen=True)
class Lines:
    """Equations or sentences, each a string or a list of pieces; `lit` ones are highlighted."""

    title: str
    lines: Sequence[Piece | Sequence[Piece]]
    lit: Collection[int] = ()
    width: int = 280

    def markup(self) -> str:
        rows = _rows([_inline(line) for line in self.lines], self.lit)
        return _block(self.title, self.width, f'<div class="bb-lines">{rows}</div>')


def _breakable(line: str) -> str:
    """A long dotted name may wrap before a dot, rather than in the middle of a word."""
    return re.sub(
        r"\S{30,}", lambda run: re.sub(r"\.(?=[a-z_]{6})", "<wbr/>.", run[0]), escape(line)
    )


@dataclass(frozen=True)
class Code:
    """Source code. The `lit` lines, counted from 0, are highlighted."""

    title: str
    source: str
    lit: Collection[int] = ()
    copyable: bool = False
    width: int = 340

    def markup(self) -> str:
        rows = _rows([_breakable(line) + "\n" for line in self.source.split("\n")], self.lit)
        button = '<button type="button" data-copy>Copy the code</button>' if self.copyable else ""
        return _block(self.title, self.width, f'<div class="bb-code">{rows}</div>{button}')


@dataclass(frozen=True)
class Table:
    """A table that scrolls inside its own box when it is too wide or too long."""

    title: str
    header: Sequence[Piece]
    rows: Sequence[Sequence[Piece]]
    width: int = 280

    def markup(self) -> str:
        head = "".join(f'<th scope="col">{_inline(cell)}</th>' for cell in self.header)
        body = "".join(
            "<tr>" + "".join(f"<td>{_inline(cell)}</td>" for cell in row) + "</tr>"
            for row in self.rows
        )
        table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        scroller = f'tabindex="0" role="group" aria-label="{escape(self.title)}"'
        return _block(self.title, self.width, f'<div class="bb-table" {scroller}>{table}</div>')


@dataclass(frozen=True)
class Notes:
    """A list of sentences."""

    title: str
    notes: Sequence[str]
    width: int = 340

    def markup(self) -> str:
        items = "".join(f"<li>{escape(note)}</li>" for note in self.notes)
        return _block(self.title, self.width, f'<ul class="bb-notes">{items}</ul>')
