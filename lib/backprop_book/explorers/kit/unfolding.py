"""A long computation done a slice at a time, so that the page answers while it runs."""

import math
import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar, TypeVarTuple

Item = TypeVar("Item")
Settings = TypeVarTuple("Settings")

# In seconds. The answer to a move comes quickly, and the slices that follow it do more work.
FIRST_SLICE = 0.004
LATER_SLICES = 0.03
FOLLOW_UP = 0.05


class Unfolding(Generic[Item]):
    """Keeps what an iterator has produced so far. Make it in a `@cached_run` function."""

    def __init__(self, source: Iterator[Item]) -> None:
        self._source = source
        self._failure: BaseException | None = None
        self.items: list[Item] = []
        self.ended = False
        self._paused_at = -math.inf

    @property
    def interrupted(self) -> bool:
        return isinstance(self._failure, KeyboardInterrupt)

    def reach(self, index: int) -> tuple[list[Item], float | None]:
        """Work toward `items[index]` for a moment; return the items up to it, and the progress.

        The progress is for `Frame`: None once the item is there, or the source has ended early.
        """
        if self._failure:
            # A generator that has raised looks finished, which would pass for divergence.
            raise self._failure
        now = time.perf_counter()
        deadline = now + (LATER_SLICES if now - self._paused_at < FOLLOW_UP else FIRST_SLICE)
        while len(self.items) <= index and not self.ended:
            if self.items and time.perf_counter() > deadline:
                self._paused_at = time.perf_counter()
                return self.items[:], len(self.items) / (index + 1)
            try:
                self.items.append(next(self._source))
            except StopIteration:
                self.ended = True
            except BaseException as failure:
                self._failure = failure
                raise
        return self.items[: index + 1], None


def cached_run(
    most: int,
) -> Callable[[Callable[[*Settings], Unfolding[Item]]], Callable[[*Settings], Unfolding[Item]]]:
    """Like `lru_cache`, but a run that the reader interrupted starts again when next asked for."""

    def decorate(
        start: Callable[[*Settings], Unfolding[Item]],
    ) -> Callable[[*Settings], Unfolding[Item]]:
        cached = lru_cache(most)(start)

        def run(*settings: *Settings) -> Unfolding[Item]:
            if cached(*settings).interrupted:
                cached.cache_clear()
            return cached(*settings)

        return run

    return decorate
