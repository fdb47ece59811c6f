"""Exercises answered with a function, which is judged by what it does on several seeded cases."""

import ast
import copy
import inspect
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from types import CodeType
from typing import Any

import numpy as np

from ...core.arrays import Array
from ...sources import plain_source
from ...tracebacks import own_frames
from .comparing import matches, shape_slip, shown
from .exercise import Cause, Exercise, Mistake, Verdict

Function = Callable[..., Any]
Arguments = tuple[Any, ...]

# No two sizes in a case agree, so a transpose cannot hide. The smallest case comes first.
SIZES = ((3, 2, 4), (5, 3, 2), (4, 6, 3), (7, 5, 9), (6, 4, 7))


def tidy(rng: np.random.Generator, *shape: int) -> Any:
    """Random numbers from -2 to 2 with one decimal, none of them 0 or ±1: easy to check by hand."""
    sizes = np.array([tenths / 10 for tenths in range(-20, 21) if tenths not in (-10, 0, 10)])
    return rng.choice(sizes, shape) if shape else float(rng.choice(sizes))


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    error: Exception | None = None
    changed: str | None = None


def _call(function: Function, *arguments: Any) -> Any:
    return function(*arguments)


@dataclass(frozen=True, kw_only=True)
class Coding(Exercise):
    """Write `function` from its signature and docstring or, given `buggy`, repair that.

    `case(rng, m, n, k)` makes one tuple of arguments from three sizes. `averages` says that the
    result is a mean over m. `extremes` are further cases that must run without overflow.
    `may_change` names arguments that the function is meant to modify. `observe(function,
    *arguments)` gives what is compared, where that is not the returned value.
    """

    function: Function
    case: Callable[[np.random.Generator, int, int, int], Arguments]
    buggy: Function | None = None
    mistakes: Sequence[Mistake] = ()
    averages: bool = False
    extremes: Sequence[Arguments] = ()
    may_change: Sequence[str] = ()
    observe: Function = _call
    tolerance: float = 1e-6

    @property
    def kind(self) -> str:
        return "bug" if self.buggy else "write"

    def _stub(self) -> str:
        if self.buggy:
            return plain_source(self.buggy, self.function.__name__)
        source = plain_source(self.function)
        definition = ast.parse(source).body[0]
        assert isinstance(definition, ast.FunctionDef)
        kept = definition.body[0].end_lineno if self.function.__doc__ else 1
        return "\n".join([*source.split("\n")[:kept], "    return ..."])

    def starter(self, name: str) -> str:
        return f'{self._stub()}\n\n\ncheck("{name}", {name})'

    def solution(self) -> str:
        return f"```python\n{plain_source(self.function)}\n```\n\n{super().solution()}"

    def judge(self, answer: Any) -> Verdict:
        if not callable(answer):
            return Verdict("unclear", "Pass check the function itself: its name, with no ().")
        if self._untouched(answer):
            return Verdict("unattempted")
        rngs = [np.random.default_rng(seed) for seed in range(len(SIZES))]
        cases = [self.case(rng, *sizes) for rng, sizes in zip(rngs, SIZES)]
        expected = [self._run(self.function, case) for case in cases]
        actual = [self._run(answer, case) for case in cases]
        for case, found, wanted in zip(cases, actual, expected):
            if found.changed or not self._agree(found, wanted):
                cause, advice = self._diagnose(cases, actual, expected)
                advice = advice or _describe(found, wanted)
                return Verdict("wrong", advice, cause, self._report(case, found, wanted))
        for case in self.extremes:
            found, wanted = self._run(answer, case, "raise"), self._run(self.function, case)
            if not self._agree(found, wanted):
                overflowed = isinstance(found.error, FloatingPointError | OverflowError)
                advice = "It is right on ordinary numbers, but not on very large or small ones."
                cause = Cause.OVERFLOW if overflowed else None
                return Verdict("wrong", advice, cause, self._report(case, found, wanted))
        return Verdict("correct", f"It passed all {len(cases) + len(self.extremes)} cases.")

    def _untouched(self, answer: Function) -> bool:
        def essence(code: CodeType) -> tuple[Any, ...]:
            constants = [essence(c) if isinstance(c, CodeType) else c for c in code.co_consts]
            return code.co_code, code.co_names, code.co_varnames, constants

        constants = compile(self._stub(), "<starter>", "exec").co_consts
        stub = next(constant for constant in constants if isinstance(constant, CodeType))
        return hasattr(answer, "__code__") and essence(answer.__code__) == essence(stub)

    def _run(self, function: Function, case: Arguments, on_overflow: Any = "ignore") -> Outcome:
        arguments = copy.deepcopy(case)
        try:
            with np.errstate(all=on_overflow, under="ignore"):
                value = self.observe(function, *arguments)
        except Exception as error:
            return Outcome(error=error)
        for name, after, before in zip(self._parameters(), arguments, case):
            if name not in self.may_change and not matches(after, before, 0):
                return Outcome(value, changed=name)
        return Outcome(value)

    def _parameters(self) -> list[str]:
        if self.observe is _call:
            return list(inspect.signature(self.function).parameters)
        return list(inspect.signature(self.observe).parameters)[1:]

    def _agree(self, one: Outcome, other: Outcome, slip: Function | None = None) -> bool:
        if one.error or other.error:
            return repr(one.error) == repr(other.error)
        return matches(one.value, other.value, self.tolerance, slip)

    def _diagnose(
        self, cases: list[Arguments], actual: list[Outcome], expected: list[Outcome]
    ) -> tuple[str | None, str]:
        """A cause and advice. A cause is named only if it explains the result of every case."""
        for mistake in self.mistakes:
            theirs = [self._run(mistake.gives, case) for case in cases]
            if all(self._agree(a, b) and a.changed == b.changed for a, b in zip(actual, theirs)):
                return mistake.cause, mistake.advice
        if all(outcome.value is None and not outcome.error for outcome in actual):
            return Cause.NO_RETURN, "The function gave back None. End it with a return statement."
        if changed := next((outcome.changed for outcome in actual if outcome.changed), None):
            return Cause.IN_PLACE, (
                f"After the call, {changed} holds different numbers. -=, *= and assigning "
                "to an element all alter the caller's data; build a new array instead."
            )
        for cause, (slip, advice) in _SLIPS.items():
            possible = self.averages or cause not in (Cause.MISSING_MEAN, Cause.EXTRA_MEAN)
            if possible and all(
                self._agree(found, wanted, partial(slip, m))
                for found, wanted, (m, _, _) in zip(actual, expected, SIZES)
            ):
                return cause, advice
        return None, ""

    def _report(self, case: Arguments, found: Outcome, wanted: Outcome) -> str:
        rows = [(name, shown(value)) for name, value in zip(self._parameters(), case)]
        rows.append(("expected", shown(wanted.value)))
        rows.append(("yours", _failure(found.error) if found.error else shown(found.value)))
        width = max(len(name) for name, _ in rows) + 2
        return "\n".join(
            f"{name + ':':{width}}{textwrap.indent(text, ' ' * width).lstrip()}"
            for name, text in rows
        )


_SLIPS: dict[Cause, tuple[Callable[[int, Array], Array], str]] = {
    Cause.SIGN: (lambda m, right: -right, "The sizes are right and the signs are flipped."),
    Cause.MISSING_MEAN: (
        lambda m, right: right * m,
        "The result is m times too large: it is a sum over the examples where a mean is needed.",
    ),
    Cause.EXTRA_MEAN: (
        lambda m, right: right / m,
        "The result is m times too small: it is divided by the number of examples twice.",
    ),
    Cause.TRANSPOSE: (
        lambda m, right: right.T,
        "The numbers are right, with rows and columns swapped.",
    ),
}


def _describe(found: Outcome, wanted: Outcome) -> str:
    """What can be said of a failure that no known mistake explains."""
    if found.error:
        return "The function raised an error on this case."
    if slip := shape_slip(found.value, wanted.value):
        return f"The result has {slip}."
    return "The result differs on this case. Work through it by hand, and compare."


def _failure(error: Exception) -> str:
    """The error, and the reader's line that led to it."""
    own = own_frames(error)
    place = f"\nat line {own[-1].lineno}: {own[-1].line}" if own else ""
    return f"{type(error).__name__}: {error}{place}"


def write(**details: Any) -> Callable[[Function], Coding]:
    """Declare an exercise on its solution. The keywords are the fields of `Coding`."""
    return lambda function: Coding(function=function, **details)


def find_bug(*, buggy: Function, **details: Any) -> Callable[[Function], Coding]:
    """Like `write`, but the reader starts from `buggy`."""
    return write(buggy=buggy, **details)
