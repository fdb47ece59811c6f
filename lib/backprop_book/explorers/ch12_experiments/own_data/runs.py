"""Training on a split table, and the Python that repeats it. Change the two together."""

from dataclasses import dataclass

import numpy as np

from ....core import activations, losses
from ....core.initialization import random_layers
from ....core.network import Layer
from ....core.optimizers import adam
from ....core.penalties import Penalty
from ....core.training import Epoch, each_epoch
from ....data.tables import Split
from ...kit import File, Unfolding, cached_run

HIDDEN = {"logistic": (), "small": (8,), "wide": (32,), "deep": (16, 16)}


@dataclass(frozen=True)
class Recipe:
    model: str
    rate: float
    l2: float
    seed: int
    n_classes: int

    @property
    def loss(self) -> losses.Loss:
        return losses.cross_entropy if self.n_classes == 2 else losses.softmax_cross_entropy

    @property
    def output(self) -> activations.Activation:
        return activations.sigmoid if self.n_classes == 2 else activations.softmax

    @property
    def n_outputs(self) -> int:
        return 1 if self.n_classes == 2 else self.n_classes


@cached_run(3)
def start_run(split: Split, recipe: Recipe) -> Unfolding[Epoch]:
    """Adam on all the training rows at once, so that no batch's noise keeps it from settling."""
    sizes = [split.train_inputs.shape[1], *HIDDEN[recipe.model], recipe.n_outputs]
    if recipe.model == "logistic":
        layers = [Layer(np.zeros(sizes), np.zeros(sizes[-1]), recipe.output)]
    else:
        rng = np.random.default_rng(recipe.seed)
        layers = random_layers(sizes, activations.tanh, recipe.output, rng)
    targets, answers = (
        labels if recipe.n_classes == 2 else losses.one_hot(labels, recipe.n_classes)
        for labels in (split.train_labels, split.held_out_labels)
    )
    return Unfolding(
        each_epoch(
            layers,
            split.train_inputs,
            targets,
            recipe.loss,
            rate=recipe.rate,
            optimizer=adam,
            penalty=Penalty(l2=recipe.l2),
            validation=(split.held_out_inputs, answers),
        )
    )


def script(
    file: File | None, arguments: dict[str, object], held_out: float, recipe: Recipe, epochs: int
) -> str:
    """Whatever came from the reader's file enters the code through `repr`, as a string."""
    if file is None:
        path = 'path = data.__path__[0] + "/files/penguins.csv"'
    elif file.name:
        path = f"path = {file.name!r}"
    else:
        path = 'path = "pasted.txt"  # Save the cells that you pasted in this file, as UTF-8.'
    options = "".join(f", {name}={value!r}" for name, value in arguments.items())
    sizes = ", ".join(map(str, ["table.inputs.shape[1]", *HIDDEN[recipe.model], recipe.n_outputs]))
    output = f"core.activations.{recipe.output}"
    if recipe.model == "logistic":
        layers = f"[core.network.Layer(np.zeros(sizes), np.zeros(sizes[-1]), {output})]"
    else:
        layers = (
            "core.initialization.random_layers(\n"
            f"    sizes, core.activations.tanh, {output}, np.random.default_rng({recipe.seed}))"
        )
    targets = "split.train_labels"
    if recipe.n_classes > 2:
        targets = f"core.losses.one_hot({targets})"
    return f"""\
import numpy as np
from backprop_book import core, data

{path}
table = data.load_table(path{options})
split = table.split(held_out={held_out}, seed={recipe.seed})
sizes = [{sizes}]
layers = {layers}
layers = core.training.train(
    layers, split.train_inputs, {targets},
    core.losses.{recipe.loss}, epochs={epochs}, rate={recipe.rate},
    optimizer=core.optimizers.adam, penalty=core.penalties.Penalty(l2={recipe.l2})).layers
predictions = core.network.predict(layers, split.held_out_inputs)
print(core.evaluation.accuracy(predictions, split.held_out_labels))"""
