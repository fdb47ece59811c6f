"""What every figure is made from: the explorer type, its controls and its frames."""

from .controls import (
    Checklist,
    Choice,
    Column,
    Columns,
    Control,
    File,
    Playhead,
    Sketch,
    Slider,
    Stroke,
    Text,
    Toggle,
    Upload,
    steps,
)
from .explorer import Explorer, explorer
from .frames import Frame, InputError, Offer
from .unfolding import Unfolding, cached_run

__all__ = [
    "Checklist",
    "Choice",
    "Column",
    "Columns",
    "Control",
    "Explorer",
    "File",
    "Frame",
    "InputError",
    "Offer",
    "Playhead",
    "Sketch",
    "Slider",
    "Stroke",
    "Text",
    "Toggle",
    "Unfolding",
    "Upload",
    "cached_run",
    "explorer",
    "steps",
]
