"""Tracebacks cut down to the lines that the reader wrote."""

import traceback
from pathlib import Path

import numpy as np

# This package, installed packages and the standard library.
_FOLDERS = (Path(__file__).parent, Path(np.__file__).parents[1], Path(traceback.__file__).parent)


def own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    return [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(("<frozen", "numpy/"))
        and not any(Path(frame.filename).is_relative_to(folder) for folder in _FOLDERS)
    ]


def explain(error: BaseException) -> str:
    frames = traceback.format_list(own_frames(error))
    heading = ["Traceback (most recent call last):\n"] * bool(frames)
    return "".join(heading + frames + traceback.format_exception_only(error))
