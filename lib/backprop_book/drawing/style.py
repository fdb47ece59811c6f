"""The book's visual vocabulary. The colors themselves are in view/palette.css, for both themes."""

import math
from functools import lru_cache
from typing import Literal

Color = Literal[
    "value",  # anything that the forward pass computes
    "gradient",  # anything that the backward pass computes
    "parameter",  # weights and biases
    "loss",
    "negative",  # also class 0
    "positive",  # also class 1
    "alert",
    "ink",
    "muted",
    "faint",
    "paper",
]
Shape = Literal["circle", "triangle", "square", "diamond", "cross", "ring"]

CLASS_COLORS: tuple[Color, ...] = ("negative", "positive", "loss", "parameter", "alert", "muted")
CLASS_SHAPES: tuple[Shape, ...] = ("circle", "triangle", "square", "diamond", "cross", "ring")

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED)


def number(value: float, decimals: int | None = None) -> str:
    """A number for people: three significant digits, or fixed `decimals`; a true minus sign."""
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if abs(value) >= 1e6 or (decimals is None and 0 < abs(value) < 1e-4):
        digits, exponent = f"{value:.1e}".split("e")
        text = f"{digits.removesuffix('.0')}×{power_of_ten(int(exponent))}"
    elif decimals is None and abs(value) < 999.5:
        text = f"{value:z.3g}"
    else:
        text = f"{value:z.{decimals or 0}f}"
    return text.replace("-", "−")


@lru_cache(maxsize=1024)
def text_width(text: str) -> float:
    """About how wide `text` is in a panel, erring on the wide side."""
    return sum(
        3.9 if letter in " .,:;'|()fijlrt" else 7.6 + 1.8 * letter.isupper() for letter in text
    )
