"""Free a deep autodiff graph in a loop.

Python frees a node's parents by recursion, and stops short of the end of its own stack. A browser's
call stack ends sooner, after about a thousand nodes, and running out of it kills the interpreter.
"""

from ..core.autodiff import Value
from ..core.scalar import Edges

_orphans: list[Edges] = []


def _let_go(node: Value) -> None:
    outermost = not _orphans
    _orphans.append(getattr(node, "edges", ()))
    node.edges = ()
    if outermost:
        # The marker keeps the list from looking empty to the nodes that each pop frees.
        _orphans.insert(0, ())
        while _orphans:
            _orphans.pop()


def install() -> None:
    Value.__del__ = _let_go  # type: ignore[attr-defined]
