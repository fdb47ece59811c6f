"""Real source code with a line lit, under an equation, in a column of constant height."""

import ast
import re
import textwrap
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ...drawing import Code, Lines
from ...sources import plain_source


def _body(source: str) -> str:
    """A function's body without its docstring, indented by half as much to save room."""
    definition = ast.parse(source).body[0]
    if not isinstance(definition, ast.FunctionDef):
        return source
    opening = definition.body[0].end_lineno if ast.get_docstring(definition) else 1
    body = textwrap.dedent("\n".join(source.split("\n")[opening:]))
    return re.sub(r"(?m)^(?:    )+", lambda indent: indent[0][::2], body)


@lru_cache(maxsize=16)
def _read(function: Callable[..., Any]) -> tuple[str, dict[str, range]]:
    """The code to show, and the lines of the last assignment to each name."""
    try:
        source = _body(plain_source(function))
        tree = ast.parse(source)
    except (OSError, TypeError, SyntaxError, IndexError):
        return "# The source of this function cannot be shown.", {}
    assignments: dict[str, range] = {}
    for node in sorted(ast.walk(tree), key=lambda node: getattr(node, "lineno", 0)):
        if isinstance(node, ast.Assign | ast.AugAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            while isinstance(target, ast.Subscript):
                target = target.value
            assignments[ast.unparse(target)] = range(node.lineno - 1, node.end_lineno or 0)
    return source, assignments


def listing(function: Callable[..., Any], assigns: Collection[str] = ()) -> Code:
    """The function, with the lines lit that assign to those names."""
    source, assignments = _read(function)
    lit = sorted({line for name in assigns for line in assignments.get(name, ())})
    missing = f" (no line sets {' or '.join(assigns)})" if assigns and not lit else ""
    return Code(
        f"The code of {getattr(function, '__name__', 'your function')}{missing}", source, lit
    )


def _wrapping(code: Code) -> str:
    """Its markup, in which a long line may break after a parenthesis but not inside an index."""
    markup = re.sub(r"\((?=[^)\n]{10})", "(<wbr/>", code.markup())
    return re.sub(r"\[[^][<\n]{1,12}\]", r'<span style="white-space:pre">\g<0></span>', markup)


@dataclass(frozen=True)
class Column:
    """An equation above some code. The `others` are invisible, and keep room for their turn."""

    equation: Lines
    code: Code
    others: Sequence[Code]

    def markup(self) -> str:
        cell = '<div style="grid-area:1/1;min-width:0{}">{}</div>'
        hidden = "".join(cell.format(";visibility:hidden", _wrapping(code)) for code in self.others)
        return (
            '<div style="--width:450">'
            f'<div style="min-height:8.6em">{self.equation.markup()}</div>'
            f'<div style="display:grid">{cell.format("", _wrapping(self.code))}{hidden}</div></div>'
        )
