"""Run one of a chapter's cells outside Jupyter, after the cells that it depends on."""

import ast
import io
import linecache
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

import numpy as np

from .. import hosts
from ..tracebacks import explain
from .dependencies import needed

MOST_OUTPUT = 100_000


class Cell(NamedTuple):
    """`label` is how a traceback refers to it."""

    label: str
    source: str


class Flood(BaseException):
    """Not an Exception, so that a reader's own `except Exception` does not swallow it."""


class _Output(io.TextIOBase):
    def __init__(self, emit: Callable[[str], object]) -> None:
        self._emit, self._room = emit, MOST_OUTPUT

    def write(self, text: str) -> int:
        if self._room > 0:
            self._emit(text[: self._room])
        self._room -= len(text)
        if self._room < 0:
            raise Flood
        return len(text)


class _NoInput(io.TextIOBase):
    def readline(self, size: int | None = -1) -> NoReturn:
        raise OSError("input() needs the notebook; here, put the value in the code")


@dataclass
class Result:
    """What a run showed. It is also the host while the run lasts."""

    ran: list[int]
    error: str = ""
    figures: list[tuple[Any, Mapping[str, Any]]] = field(default_factory=list)
    verdicts: list[Any] = field(default_factory=list)

    def show_figure(self, explorer: Any, settings: Mapping[str, Any]) -> None:
        self.figures.append((explorer, settings))

    def show_verdict(self, exercise: Any, verdict: Any) -> None:
        self.verdicts.append(verdict)


@contextmanager
def _fresh_module(host: Result) -> Iterator[dict[str, Any]]:
    """A namespace that no earlier run has touched. Dataclasses look their module up by name."""
    module, before = ModuleType("__main__"), sys.modules["__main__"]
    stdin, depth = sys.stdin, sys.getrecursionlimit()
    sys.modules["__main__"], sys.stdin = module, _NoInput()
    hosts.install(host)
    try:
        with np.printoptions(), np.errstate(), warnings.catch_warnings():
            yield vars(module)
    finally:
        sys.modules["__main__"], sys.stdin = before, stdin
        sys.setrecursionlimit(depth)
        hosts.install(None)


def _execute(cell: Cell, namespace: dict[str, Any]) -> None:
    lines = cell.source.splitlines(keepends=True)
    linecache.cache[cell.label] = (len(cell.source), None, lines, cell.label)
    tree = ast.parse(cell.source, cell.label)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, cell.label, "exec"), namespace)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), cell.label, "eval"), namespace)
        if value is not None:
            print(repr(value))


def run(cells: Sequence[Cell], emit: Callable[[str], object]) -> Result:
    """Run the last cell, sending what it prints to `emit`. The cells before it run silently."""
    result = Result(needed([cell.source for cell in cells]))
    with _fresh_module(result) as namespace:
        for index in result.ran:
            output: Any = _Output(emit if index == len(cells) - 1 else len)
            result.figures.clear()
            result.verdicts.clear()
            try:
                with redirect_stdout(output), redirect_stderr(output):
                    _execute(cells[index], namespace)
            except Flood:
                most = f"{MOST_OUTPUT:,}"
                result.error = f"Stopped: {cells[index].label} printed over {most} characters."
            except BaseException as error:
                result.error = explain(error)
            if result.error:
                break
    return result
