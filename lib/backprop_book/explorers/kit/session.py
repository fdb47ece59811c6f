"""One shown figure, answering a browser's requests. Both hosts use it."""

from collections.abc import Callable, Mapping
from functools import partial, update_wrapper
from typing import Any

from ...tracebacks import explain
from .controls import File, Upload
from .explorer import Explorer
from .frames import InputError


class Session:
    def __init__(self, explorer: Explorer, settings: Mapping[str, Any]) -> None:
        self.explorer = explorer
        self._given = {name: settings[name] for name in explorer.algorithms if name in settings}
        self.file: File | None = None
        self._pieces: list[bytes] = []
        self.forget()

    def forget(self) -> None:
        """Stop using cached runs: a reader's function may rely on a name that has since changed."""
        self._algorithms = {name: _alias(given) for name, given in self._given.items()}

    def receive(self, name: str, piece: bytes, first: bool, last: bool) -> None:
        """Take in the reader's file. It comes in pieces, as Jupyter caps a message at 10 MB."""
        self._pieces = [piece] if first else [*self._pieces, piece]
        if last:
            self.file, self._pieces = File(name, b"".join(self._pieces)), []

    def draw(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return self.explorer.function(**values, **self._algorithms).packed()

    def answer(self, sent: Mapping[str, Any]) -> dict[str, Any]:
        """A packed frame; or, with no `parts`, only `problems` or an `error` to show."""
        values = {}
        try:
            for name, control in self.explorer.controls.items():
                value = sent.get(name, control.default)
                try:
                    uploaded = isinstance(control, Upload) and value
                    values[name] = self.file if uploaded else control.read(value)
                except ValueError as error:
                    raise InputError(name, str(error)) from None
            return self.draw(values)
        except InputError as error:
            return {"problems": {error.control: str(error)}}
        except BaseException as error:  # An interrupt too: the view waits until it is answered.
            return {"error": explain(error).rstrip()}


def _alias(given: Any) -> Any:
    """The same function under a new identity, which no cache has seen."""
    if not callable(given) or not hasattr(given, "__code__"):
        return given
    function: Callable[..., Any] = given
    return update_wrapper(partial(function), function)
