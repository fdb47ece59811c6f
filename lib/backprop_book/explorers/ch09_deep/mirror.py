"""The mirror-symmetry network of Rumelhart, Hinton and Williams (1986)."""

from collections.abc import Iterator
from functools import cache
from itertools import islice, product

import numpy as np

from ...core.activations import sigmoid
from ...core.arrays import Array
from ...core.losses import squared_error
from ...core.network import Layer, forward
from ...core.optimizers import momentum
from ...core.training import Epoch, each_epoch
from ...drawing import Axis, Plot, number
from ..kit import Frame, Playhead, Slider, Unfolding, cached_run, explorer

EPOCHS, STRIDE = 3000, 25
PUBLISHED_RATE = 0.1


@cache
def palindromes() -> tuple[Array, Array]:
    """All strings of six bits (64, 6), labeled 1 where they read the same backward."""
    bits = np.array(list(product([0.0, 1.0], repeat=6)))
    return bits, (bits == bits[:, ::-1]).all(axis=1).astype(int)


def mirror_epochs(seed: int) -> Iterator[Epoch]:
    """Training with the published settings, from the start that `seed` draws."""
    rng = np.random.default_rng(seed)
    layers = [
        Layer(rng.uniform(-0.3, 0.3, shape), rng.uniform(-0.3, 0.3, shape[1]), sigmoid)
        for shape in [(6, 2), (2, 1)]
    ]
    bits, labels = palindromes()
    # The published rate is for a loss summed over the strings; ours is their mean.
    rate = PUBLISHED_RATE * len(bits)
    return each_epoch(layers, bits, labels, squared_error, rate=rate, optimizer=momentum)


def strings_right(layers: list[Layer]) -> int:
    bits, labels = palindromes()
    return int(((forward(layers, bits).z[-1][:, 0] > 0) == labels).sum())


@cached_run(16)
def _run(seed: int) -> Unfolding[Epoch]:
    return Unfolding(islice(mirror_epochs(seed), 0, None, STRIDE))


def _bars(title: str, weights: Array) -> Plot:
    positions = range(1, 7)
    plot = Plot(
        title,
        Axis(0.4, 6.6, "position of the bit", ticks=positions),
        Axis(-18, 18, "weight", ticks=(-12, -6, 0, 6, 12)),
    )
    plot.hline(0, dashed=False)
    plot.vline(3.5)
    plot.bars(positions, weights, "parameter", 0.65)
    for position, weight in zip(positions, weights):
        plot.label(position, weight, number(weight, 1), dy=-10 if weight >= 0 else 10)
    return plot


@explorer(
    "How do two neurons recognize a palindrome?",
    epoch=Playhead("Epoch", range(0, EPOCHS + 1, STRIDE), EPOCHS, speed=20),
    seed=Slider("Seed", (*range(10), 19), 1),
)
def mirror_network(epoch: int, seed: int) -> Frame:
    epochs, progress = _run(seed).reach(epoch // STRIDE)
    now, (bits, _) = epochs[-1], palindromes()
    weights = now.layers[0].weights
    summed = [len(bits) * past.loss for past in epochs]
    curve = Plot(
        "The loss, summed over 64 strings",
        Axis(0, EPOCHS, "epoch"),
        Axis(-0.4, 11.5, "summed loss"),
        legend=[("loss", "loss", "line"), ("always answering no", "muted", "dashed")],
    )
    curve.hline(4)
    curve.curve([past.number for past in epochs], summed, "loss")
    curve.marker(now.number, summed[-1], "loss")

    right = strings_right(now.layers)
    sizes = np.sort(np.abs(weights[:3, 0]))
    ratios = sizes / sizes[0]
    caption = f"At epoch {now.number} the network gets {right} of {len(bits)} strings right"
    if right == len(bits):
        listed = "\N{NO-BREAK SPACE}:\N{NO-BREAK SPACE}".join(number(ratio, 1) for ratio in ratios)
        caption += (
            f". Sorted by size, the first neuron's first three weights are in the ratio {listed}."
        )
    elif forward(now.layers, bits).z[-1].max() <= 0:
        caption += ", by answering no to all of them."
    else:
        caption += "."
    return Frame(
        [
            _bars("Into the first hidden neuron", weights[:, 0]),
            _bars("Into the second hidden neuron", weights[:, 1]),
            curve,
        ],
        caption,
        readouts={
            "summed loss": number(summed[-1], 3),
            "hidden biases": ", ".join(number(bias, 1) for bias in now.layers[0].bias),
            "output weights": ", ".join(number(v, 1) for v in now.layers[1].weights[:, 0]),
            "output bias": number(now.layers[1].bias[0], 1),
        },
        facts={"right": right, "ratios": ratios, "layers": now.layers, "loss": summed[-1]},
        progress=progress,
    )
