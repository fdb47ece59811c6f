"""The requests that the page sends to its worker. Each is JSON in and JSON out.

A request carries all the code that it depends on, so the worker can be restarted at any moment.
"""

import json
from collections.abc import Callable
from typing import Any

from .. import exercises, explorers
from ..explorers.kit import File
from ..explorers.kit.session import Session
from . import cells, freeing
from .dependencies import needed

Emit = Callable[[str], object]
Program = list[list[str]]

# For each figure: the reader's program that it runs on (None for the book's own), and its session.
_sessions: dict[str, tuple[Program | None, Session]] = {}
# The reader's file outlives a session, which is replaced whenever they edit the figure's code.
_files: dict[str, File] = {}


def _cells(program: Program) -> list[cells.Cell]:
    return [cells.Cell(*cell) for cell in program]


def _session(figure: str, program: Program | None) -> Session:
    if figure not in _sessions or _sessions[figure][0] != program:
        settings: Any = {}
        if program:
            result = cells.run(_cells(program), len)
            if result.error:
                raise RuntimeError(result.error)
            ((_, settings),) = result.figures
        _sessions[figure] = program, Session(getattr(explorers, figure), settings)
    return _sessions[figure][1]


def _frame(emit: Emit, figure: str, values: dict[str, Any], program: Program | None) -> Any:
    try:
        session = _session(figure, program)
    except RuntimeError as error:
        return {"error": str(error)}
    session.file = _files.get(figure)
    return session.answer(values)


def _run(emit: Emit, program: Program) -> Any:
    result = cells.run(_cells(program), emit)
    if result.figures:
        emit("A figure shown from a cell of your own needs the notebook.\n")
    verdicts = [verdict.packed() for verdict in result.verdicts]
    return {"error": result.error, "ran": result.ran, "verdicts": verdicts}


def _needs(emit: Emit, program: Program) -> Any:
    return needed([source for _, source in program])


def _judge(emit: Emit, exercise: str, answer: str) -> Any:
    return exercises.find(exercise).judge(answer).packed()


_HANDLERS: dict[str, Callable[..., Any]] = {
    "frame": _frame,
    "run": _run,
    "needs": _needs,
    "judge": _judge,
}


def start() -> None:
    freeing.install()


def handle(kind: str, request: str, emit: Emit) -> str:
    return json.dumps(_HANDLERS[kind](emit, **json.loads(request)))


def upload(figure: str, name: str, content: Any) -> None:
    _files[figure] = File(name, content.to_bytes())
