"""What both figures share: the epochs that can be shown, and the panel of losses."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ...core.training import Epoch
from ...drawing import Axis, Plot

EPOCHS = (
    *range(20),
    *range(20, 60, 2),
    *range(60, 200, 5),
    *range(200, 400, 10),
    *range(400, 1001, 25),
)
LOSS = Axis(0.001, 10, "loss (log scale)", log=True)


@cache
def _backdrop(width: int, height: int) -> Plot:
    # The axis is ln(1 + epoch), which has room for epoch 0.
    ticks = {float(np.log1p(epoch)): str(epoch) for epoch in (0, 10, 100, 1000)}
    return Plot(
        "The loss, epoch by epoch",
        Axis(0, max(ticks), "epoch (log scale)", ticks=ticks),
        LOSS,
        legend=[("training", "loss", "line"), ("held out", "ink", "dashed")],
        width=width,
        height=height,
    )


def loss_curves(run: Sequence[Epoch], width: int = 280, height: int = 250) -> Plot:
    plot = _backdrop(width, height).copy()
    if not run:
        return plot
    shown = [run[number] for number in EPOCHS if number < len(run) - 1] + [run[-1]]
    times = np.log1p([epoch.number for epoch in shown])
    plot.curve(times, [epoch.loss for epoch in shown], "loss")
    plot.marker(times[-1], run[-1].loss, "loss")
    if run[-1].validation_loss is not None:
        plot.curve(times, [epoch.validation_loss or 0 for epoch in shown], "ink", 1.5, dashed=True)
    if run[-1].loss < LOSS.low:
        plot.label(0, LOSS.high, f"the loss is under {LOSS.low}", "muted", "start")
    elif max(run[-1].loss, run[-1].validation_loss or 0) > LOSS.high:
        plot.label(0, LOSS.low, f"a loss is over {LOSS.high}", "muted", "start")
    return plot


def overfitting(run: Sequence[Epoch]) -> str:
    """A sentence, if the held-out loss has clearly risen while the training loss has fallen."""
    last, best = run[-1], min(run, key=lambda epoch: epoch.validation_loss or 0)
    risen = (last.validation_loss or 0) > 1.25 * (best.validation_loss or 0) + 0.02
    if not risen or last.loss >= best.loss:
        return ""
    return f" The held-out loss was lowest at epoch {best.number}, a sign of overfitting since."


def percent(share: float) -> str:
    return f"{share:.1%}"
