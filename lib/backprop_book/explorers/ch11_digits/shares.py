"""Three logits, the probabilities that softmax makes of them, and the gradient that returns."""

from collections.abc import Callable

import numpy as np

from ...core import activations
from ...core.arrays import Array
from ...core.losses import one_hot, softmax_cross_entropy
from ...drawing import Axis, Color, Plot, number
from ..kit import Choice, Frame, Slider, explorer, steps

LOGITS = steps(-5, 5, 0.5)
SHIFTS = (-1000, -100, -10, -1, 0, 1, 10, 100, 1000)


def _bars(title: str, y: Axis, heights: Array, texts: list[str], color: Color, answer: int) -> Plot:
    names = {float(k): f"{k} (right)" if k == answer else str(k) for k in range(3)}
    plot = Plot(title, Axis(-0.6, 2.6, "class", ticks=names), y)
    plot.hline(0, "faint", dashed=False)
    plot.bars(range(3), heights, color, 0.6)
    for k, (height, text) in enumerate(zip(np.nan_to_num(heights).clip(-9, 9), texts)):
        plot.label(k, height, text, dy=-11 if height >= 0 else 11)
    return plot


def _caption(predictions: Array, answer: int, shift: float, sound: bool) -> str:
    if not np.isfinite(predictions).all():
        return "The function's outputs are undefined, as happens when exp gives infinity or 0."
    if not sound:
        total = number(predictions.sum())
        return f"These outputs, which add up to {total}, are not the softmax of the logits."
    rival = max((k for k in range(3) if k != answer), key=lambda k: predictions[k])
    wrong = np.delete(predictions, answer)
    lowered = "the other two equally" if wrong[0] == wrong[1] else f"class {rival}'s the most"
    story = (
        f"The right class gets probability {number(predictions[answer])}, so a step against "
        f"the gradient raises its logit and lowers {lowered}."
    )
    return story + (f" Adding {number(shift)} to every logit changes nothing." if shift else "")


@explorer(
    "How does softmax share out the probability?",
    z0=Slider("Logit z₀", LOGITS, 2),
    z1=Slider("Logit z₁", LOGITS, 1),
    z2=Slider("Logit z₂", LOGITS, -1),
    shift=Slider("Add to all three", SHIFTS, 0),
    answer=Choice("Right class", {"0": "0", "1": "1", "2": "2"}, "1"),
)
def softmax(
    z0: float,
    z1: float,
    z2: float,
    shift: float,
    answer: str,
    probabilities: Callable[[Array], Array] = activations.softmax,
) -> Frame:
    right, logits = int(answer), np.array([z0, z1, z2], dtype=float)
    z, targets = logits[None] + shift, one_hot([right], 3)
    with np.errstate(all="ignore"):
        predictions = np.resize(np.asarray(probabilities(z.copy()), dtype=float), 3)
        grad_z = softmax_cross_entropy.gradient(predictions[None], targets)[0]
        loss, total = -np.log(predictions[right]), predictions.sum()
    sound = np.allclose(predictions, activations.softmax(z)[0])
    panels = [
        _bars(
            "The logits z",
            Axis(-6.8, 6.8, "logit", ticks={z: number(z + shift, 0) for z in (-5.0, 0.0, 5.0)}),
            logits,
            [number(value, 1) for value in z[0]],
            "value",
            right,
        ),
        _bars(
            "The probabilities ŷ",
            Axis(0, 1.15, "probability", ticks=(0, 0.5, 1)),
            predictions,
            [number(value, 3) for value in predictions],
            "value",
            right,
        ),
        _bars(
            "The gradient ŷ − y",
            Axis(-1.35, 1.35, "∂L/∂z", ticks=(-1, 0, 1)),
            grad_z,
            [number(value, 3) for value in grad_z],
            "gradient",
            right,
        ),
    ]
    return Frame(
        panels,
        _caption(predictions, right, shift, sound),
        readouts={
            "loss": number(loss, 3),
            "sum of the probabilities": number(total, 3),
            "sum of the gradients": number(total - 1, 3),
        },
        facts={"predictions": predictions, "grad_z": grad_z, "loss": loss},
    )
