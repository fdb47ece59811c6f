"""The digit network learning, and overfitting: its curves, its weights and its mistakes."""

from functools import cache

import numpy as np

from ...core.arrays import Array
from ...core.digit_reader import Trainer, train_reader
from ...core.evaluation import confusion_matrix
from ...drawing import Axis, Canvas, Color, Plot, number
from ..kit import Frame, Playhead, Slider, Toggle, Unfolding, cached_run, explorer
from .lessons import Score, chapter_split, scores

EPOCHS = 60
DECAYS = (0, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1)
WIDTH, HEIGHT = 222, 226
NEURONS_SHOWN = 9


@cached_run(16)
def _run(
    examples: int, decay: float, soft: bool, mislabeled: bool, trainer: Trainer
) -> Unfolding[Score]:
    return Unfolding(scores(examples, decay, soft, mislabeled, trainer))


@cache
def _backdrop(color: Color) -> Plot:
    title, y = (
        ("Loss", Axis(0, 2.5, ticks=(0, 0.5, 1, 1.5, 2)))
        if color == "loss"
        else ("Accuracy (%)", Axis(0, 103, ticks=range(0, 101, 25)))
    )
    legend: list[tuple[str, Color, str]] = [
        ("training", color, "line"),
        ("validation", "ink", "dashed"),
    ]
    return Plot(title, Axis(0, EPOCHS, "epoch"), y, legend, WIDTH, HEIGHT)


def _curves(pairs: Array, color: Color) -> Plot:
    plot, epochs = _backdrop(color).copy(), np.arange(len(pairs))
    plot.curve(epochs, pairs[:, 0], color)
    plot.curve(epochs, pairs[:, 1], "ink", 1.5, dashed=True)
    plot.marker(epochs[-1], pairs[-1, 1], "ink")
    return plot


def _weights(weights: Array) -> Canvas:
    panel = Canvas("Weights into hidden neurons", WIDTH, HEIGHT)
    shown = weights.T[:NEURONS_SHOWN]
    shown = shown / (np.quantile(np.abs(shown), 0.98) or 1)
    for index, neuron in enumerate(shown):
        x, y = 10 + 69 * (index % 3), 21 + 69 * (index // 3)
        panel.cells(x, y, 8, neuron.reshape(8, 8), "positive")
        panel.outline(x, y, 64, 64, "faint")
    panel.key(9, [("positive", "positive", "square"), ("negative (−)", "negative", "square")])
    return panel


def _confusion(counts: Array) -> Canvas:
    panel, size, left, top = Canvas("Validation guesses", WIDTH, HEIGHT), 19, 26, 34
    panel.text(left + 5 * size, 8, "true digit ↓, guess →")
    diagonal = np.eye(10, dtype=bool)
    panel.cells(left, top, size, diagonal * counts / counts.sum(axis=1) * 0.25, "value")
    panel.cells(left, top, size, (~diagonal & (counts > 0)) * 0.25, "alert")
    panel.outline(left, top, 10 * size, 10 * size, "faint")
    for digit in range(10):
        panel.text(left + (digit + 0.5) * size, top - 9, str(digit), "muted")
        panel.text(left - 9, top + (digit + 0.5) * size, str(digit), "muted")
    for row, column in np.argwhere(counts):
        x, y = left + (column + 0.5) * size, top + (row + 0.5) * size
        panel.text(x, y, str(counts[row, column]), bold=row != column)
    return panel


def diagnosis(run: list[Score]) -> str:
    """One word for the state of the run's last network."""
    seen, unseen = run[-1].accuracies
    if len(run) == 1:
        return "untrained"
    if run[-1].losses[1] > 1.15 * min(score.losses[1] for score in run) and seen > unseen + 0.03:
        return "overfits"
    if seen > unseen + 0.03:
        return "gap"
    return "generalizes" if max(seen, unseen) >= 0.9 else "underfits"


def _caption(run: list[Score]) -> str:
    seen, unseen = (f"{share:.1%}" for share in run[-1].accuracies)
    best = int(np.argmin([score.losses[1] for score in run]))
    verdict = {
        "untrained": "It has not trained yet, so it is guessing.",
        "overfits": f"It is overfitting: the validation loss was lowest at epoch {best}.",
        "gap": "Part of what it has learned holds only for the training pictures.",
        "generalizes": "What it has learned carries over to new pictures.",
        "underfits": "It is underfitting: it misses many of the pictures that it trains on.",
    }[diagnosis(run)]
    return (
        f"At epoch {len(run) - 1} the network matches {seen} of its training labels and "
        f"{unseen} of the validation labels. {verdict}"
    )


@explorer(
    "Is the network learning or memorizing?",
    examples=Slider("Pictures", (32, 64, 128, 256, 512, 1150), 1150),
    decay=Slider("Decay α", DECAYS, 0.0003),
    epoch=Playhead("Epoch", range(EPOCHS + 1), EPOCHS, speed=10),
    soft=Toggle("Soften the targets", True),
    mislabeled=Toggle("Mislabel a fifth", False),
)
def digits_training(
    examples: int,
    decay: float,
    epoch: int,
    soft: bool,
    mislabeled: bool,
    trainer: Trainer = train_reader,
) -> Frame:
    run, progress = _run(examples, decay, soft, mislabeled, trainer).reach(epoch)
    now = run[-1]
    losses = np.array([score.losses for score in run])
    accuracies = np.array([score.accuracies for score in run])
    counts = confusion_matrix(now.validation_predictions, chapter_split()[1][1], 10)
    size = float(sum((layer.weights**2).sum() for layer in now.layers))
    caption = _caption(run)
    curves = [_curves(losses, "loss"), _curves(100 * accuracies, "value")]
    if now.losses[1] > curves[0].y.high:
        caption += " An arrow marks a value beyond its panel."
    if progress is None and len(run) <= epoch:
        caption += " Training ended there."
    return Frame(
        [*curves, _weights(now.layers[0].weights), _confusion(counts)],
        caption,
        readouts={
            "training loss": number(now.losses[0], 3),
            "validation loss": number(now.losses[1], 3),
            "validation mistakes": f"{counts.sum() - counts.trace()} of {counts.sum()}",
            "sum of squared weights": number(size),
        },
        facts={
            "losses": losses,
            "accuracies": accuracies,
            "confusion": counts,
            "squared_weights": size,
            "diagnosis": diagnosis(run),
        },
        progress=progress,
    )
