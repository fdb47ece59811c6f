"""A loss curve that looks healthy, beside the gradient check that tells the truth."""

from functools import cache, lru_cache

import numpy as np

from ... import data
from ...core import gradcheck
from ...core.arrays import Array
from ...core.losses import cross_entropy
from ...core.network import backward
from ...core.training import Epoch, each_epoch
from ...drawing import Axis, Color, Plot, number
from ..kit import Choice, Frame, Slider, Unfolding, cached_run, explorer
from .patients import PATIENTS, SIZES

EPOCHS = 60
RATE = 0.3
LAYERS = range(1, len(SIZES))
FLOOR = 1e-7  # Smaller errors are rounding noise, and are drawn at this height.
ERRORS = {FLOOR: "≤10⁻⁷", 1e-4: "10⁻⁴", 1e-2: "10⁻²", 1.0: "1"}
LEGEND: list[tuple[str, Color, str]] = [
    ("this patient", "loss", "line"),
    ("correct code", "ink", "dashed"),
]
VERDICTS: dict[gradcheck.Verdict, tuple[str, Color]] = {
    "bug": ("fails", "alert"),
    "kink": ("kink", "positive"),
    "too small": ("tiny", "muted"),
    "ok": ("ok", "muted"),
}


@cache
def _penguins() -> tuple[Array, Array]:
    bills, labels = data.penguins()
    return (bills - bills.mean(axis=0)) / bills.std(axis=0), labels


@cached_run(12)
def _run(name: str, cured: bool) -> Unfolding[Epoch]:
    patient = PATIENTS[name]
    sweep = backward if cured else patient.backward
    epochs = each_epoch(patient.layers(), *_penguins(), cross_entropy, rate=RATE, backward=sweep)
    return Unfolding(epochs)


@lru_cache(maxsize=64)
def _report(name: str, epoch: int, estimate: gradcheck.Estimator) -> gradcheck.Report:
    inputs, labels = (array[::28] for array in _penguins())
    layers, sweep = _run(name, False).items[epoch].layers, PATIENTS[name].backward
    return gradcheck.check_network(layers, inputs, labels, cross_entropy, sweep, estimate=estimate)


def _error_bars(report: gradcheck.Report | None) -> Plot:
    plot = Plot(
        "The check: weights W and bias b",
        Axis(0.5, 4.5, "layer (input side first)", ticks=LAYERS),
        Axis(1e-8, 30, "relative error (log scale)", log=True, ticks=ERRORS),
        legend=[(f"tolerance, {number(gradcheck.TOLERANCE)}", "muted", "dashed")],
    )
    plot.hline(gradcheck.TOLERANCE)
    if report is None:
        return plot
    for (layer, part), check in report.checks.items():
        x, height = layer + (0.2 if part == "bias" else -0.2), max(check.error, FLOOR)
        plot.bars(x, height, VERDICTS[check.verdict][1], 0.34, opacity=0.55)
        plot.label(x, 1e-8, "b" if part == "bias" else "W")
    left, top, width, height = plot.area
    for layer in LAYERS:
        worst = next(verdict for verdict in VERDICTS if layer in report.layers(verdict))
        plot.label(layer, 30, *VERDICTS[worst])
        plot.hotspot(left + (layer - 1) * width / 4, top, width / 4, height, suspect=str(layer))
    return plot


def _entries(report: gradcheck.Report | None, suspect: str) -> Plot:
    chosen = [int(suspect)] if suspect.isdigit() else LAYERS
    plot = Plot(
        f"Each entry of layer {suspect}" if suspect.isdigit() else "Each entry of every layer",
        Axis(-1.15, 1.15, "measured ÷ largest", ticks=(-1, 0, 1)),
        Axis(-1.15, 1.15, "backprop ÷ largest", ticks=(-1, 0, 1)),
        legend=[("weight", "gradient", "circle"), ("bias", "ink", "cross")],
    )
    plot.curve([-2, 2], [-2, 2], "muted", 1.2, dashed=True)
    if report:
        checks = {key: check for key, check in report.checks.items() if key[0] in chosen}
        largest = max(np.abs([c.measured, c.claimed]).max() for c in checks.values()) or 1
        for (_, part), check in checks.items():
            xs, ys = check.measured / largest, check.claimed / largest
            if part == "bias":
                plot.points(xs, ys, "ink", "cross", 3.5)
            else:
                plot.points(xs, ys, "gradient", size=3.2, opacity=0.85)
    return plot


def _findings(report: gradcheck.Report) -> str:
    def listed(layers: list[int]) -> str:
        *most, last = map(str, layers)
        return f"layers {', '.join(most)} and {last}" if most else f"layer {last}"

    if failing := report.layers("bug"):
        return f"the check fails in {listed(failing)}"
    if kinked := report.layers("kink"):
        return f"the check meets a kink in {listed(kinked)}"
    return "the check finds no mismatch"


def _caption(name: str, suspect: str, losses: list[float], report: gradcheck.Report) -> str:
    patient = PATIENTS[name]
    opening = (
        f"The loss goes from {number(losses[0], 2)} to {number(losses[-1], 2)}, "
        f"and {_findings(report)}."
    )
    if max(report.layers("bug"), default=None) != patient.layer:
        return f"{opening} That does not fit this patient: is numerical_gradient right?"
    if suspect == "unsure":
        return f"{opening} What is your diagnosis?"
    if suspect == str(patient.layer or "none"):
        return f"{opening} Right: {patient.story}."
    if patient.layer is None:
        return f"{opening} Look again: layer {suspect}'s code is correct."
    return f"{opening} Look again: start at the output, and find where the sweep first goes wrong."


@explorer(
    "The loss falls. Is the gradient right?",
    epoch=Slider("Check at epoch", range(0, EPOCHS + 1, 5), 20),
    patient=Choice("Patient", {name: f"network {name.upper()}" for name in PATIENTS}, "a"),
    suspect=Choice(
        "Your diagnosis",
        {
            "unsure": "not sure yet",
            **{str(n): f"bug in layer {n}" for n in LAYERS},
            "none": "no bug",
        },
        "unsure",
    ),
)
def bug_clinic(
    epoch: int,
    patient: str,
    suspect: str,
    numerical_gradient: gradcheck.Estimator = gradcheck.numerical_gradient,
) -> Frame:
    solved = suspect == str(PATIENTS[patient].layer or "none")
    epochs, progress = _run(patient, False).reach(EPOCHS)
    losses = [each.loss for each in epochs]
    curve = Plot(
        "Training on the penguins",
        Axis(0, EPOCHS, "epoch"),
        Axis(0, 0.8, "loss"),
        legend=LEGEND if solved else LEGEND[:1],
    )
    curve.curve(range(len(losses)), losses, "loss")
    if solved and progress is None:
        cured, progress = _run(patient, True).reach(EPOCHS)
        curve.curve(range(len(cured)), [each.loss for each in cured], "ink", 1.4, dashed=True)
    if len(losses) <= EPOCHS:
        parts = [curve, _error_bars(None), _entries(None, suspect)]
        return Frame(parts, "Training the patient.", progress=progress)

    curve.marker(epoch, losses[epoch], "loss")
    report = _report(patient, epoch, numerical_gradient)
    return Frame(
        [curve, _error_bars(report), _entries(report, suspect)],
        _caption(patient, suspect, losses, report),
        facts={"losses": losses, "report": report, "solved": solved},
        progress=progress,
    )
