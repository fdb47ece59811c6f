"""The running 2-2-1 network and its loss, with one node for each neuron."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ...drawing import Color, Diagram, text_width
from ...drawing.canvas import Point

WIDTH, HEIGHT, RADIUS = 340, 284, 23


@dataclass(frozen=True)
class Mark:
    """How one node or edge looks.

    `text` goes inside a node (up to 6 characters) or by an edge (up to 11). A node's `note` (up to
    9) goes beyond its name.
    """

    text: str = ""
    color: Color = "muted"
    lit: bool = False
    note: str = ""


class NodePlace(NamedTuple):
    name: str
    center: Point
    side: int  # -1 puts the name and note above the node, and 1 below


class EdgePlace(NamedTuple):
    start: str
    end: str
    label: Point


NODES = {
    "x1": NodePlace("x₁", (32, 62), -1),
    "x2": NodePlace("x₂", (32, 188), 1),
    "h1": NodePlace("h₁", (176, 62), -1),
    "h2": NodePlace("h₂", (176, 188), 1),
    "y": NodePlace("ŷ", (306, 125), -1),
    "L": NodePlace("L", (306, 222), 1),
}
EDGES = {
    "w11": EdgePlace("x1", "h1", (104, 48)),
    "w12": EdgePlace("x1", "h2", (77, 103)),
    "w21": EdgePlace("x2", "h1", (77, 147)),
    "w22": EdgePlace("x2", "h2", (104, 202)),
    "v1": EdgePlace("h1", "y", (243, 57)),
    "v2": EdgePlace("h2", "y", (243, 192)),
    "loss": EdgePlace("y", "L", (277, 172)),
}


def running_diagram(title: str, marks: Mapping[str, Mark]) -> Diagram:
    """The network, with `marks` keyed as in NODES and EDGES."""
    diagram = Diagram(title, WIDTH, HEIGHT)
    nodes = {}
    for key, (name, (x, y), side) in NODES.items():
        mark = marks[key]
        nodes[key] = diagram.node(x, y, mark.text, mark.color, RADIUS, lit=mark.lit)
        diagram.text(x, y + side * 36, name, bold=mark.lit)
        if mark.note:
            diagram.text(x, y + side * 52, mark.note, "parameter")
    for key, (start, end, (x, y)) in EDGES.items():
        mark = marks[key]
        diagram.edge(nodes[start], nodes[end], mark.color, 2.5 if mark.lit else 1.5, lit=mark.lit)
        if mark.text:
            if key in ("w12", "w21"):  # These two labels sit on their edges, which cross.
                span = text_width(mark.text)
                diagram.rect(x - span / 2, y - 8, span, 17, "paper")
            color = "muted" if mark.color == "faint" else mark.color
            diagram.text(x, y, mark.text, color, bold=mark.lit)
    return diagram
