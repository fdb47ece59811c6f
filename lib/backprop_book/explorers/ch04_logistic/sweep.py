"""The penguins' loss at every learning rate at once."""

from typing import NamedTuple

import numpy as np

from ...core import logistic
from ...drawing import Axis, Plot, number
from ..kit import Frame, Playhead, Slider, Toggle, Unfolding, cached_run, explorer
from .runs import CLOSE, RATES, STEPS, account, behavior, loss_axis, penguin_problem, penguin_run


class Trial(NamedTuple):
    rate: float
    run: logistic.Run
    kind: str

    def loss(self, step: int) -> float:
        """Infinite once the run has diverged."""
        return float(self.run.losses[step]) if step < len(self.run.losses) else np.inf


def _trial(rate: float, scaled: bool, gradients: logistic.Gradients) -> Trial:
    run = penguin_run(rate, scaled, gradients)
    return Trial(rate, run, behavior(run, penguin_problem(scaled)))


@cached_run(4)
def _trials(scaled: bool, gradients: logistic.Gradients) -> Unfolding[Trial]:
    return Unfolding(_trial(rate, scaled, gradients) for rate in RATES)


def _overview(trials: list[Trial], chosen: Trial, step: int, scaled: bool) -> Plot:
    problem = penguin_problem(scaled)
    plot = Plot(
        f"The loss after {step} {'step' if step == 1 else 'steps'}",
        Axis(6e-4, 200, "learning rate η (log scale)", log=True),
        loss_axis(scaled),
        legend=[("steady", "loss", "circle"), ("oscillates, over this range", "alert", "cross")],
        width=340,
    )
    plot.hline(problem.lowest)
    plot.vline(problem.limit, "ink")
    plot.label(problem.limit, plot.y.high, "speed limit", anchor="end", dx=-5)
    steady = [trial for trial in trials if trial.kind != "oscillates"]
    rates, losses = [trial.rate for trial in steady], [trial.loss(step) for trial in steady]
    plot.curve(rates, losses, "loss", 1, opacity=0.5)
    plot.points(rates, losses, "loss", size=2.8)
    for trial in trials:
        if trial.kind == "oscillates":
            late = trial.run.losses[step // 2 : step + 1]
            plot.curve([trial.rate] * 2, [late.min(), late.max()], "alert", 1.5, opacity=0.45)
            plot.points(trial.rate, trial.loss(step), "alert", "cross", 2.5)
    height = min(chosen.loss(step), plot.y.high)
    plot.dots(*plot.pixel(chosen.rate, height), "ink", "ring", 7)
    plot.drags(x="rate")
    return plot


def _detail(trial: Trial, step: int, scaled: bool) -> Plot:
    plot = Plot(
        f"The run at rate {number(trial.rate)}",
        Axis(0, STEPS, "step"),
        loss_axis(scaled),
        legend=[("loss", "loss", "line"), ("lowest possible", "muted", "dashed")],
        width=340,
    )
    plot.hline(penguin_problem(scaled).lowest)
    losses, so_far = trial.run.losses, trial.run.losses[: step + 1]
    plot.curve(np.arange(len(losses)), losses, "faint", 1)
    plot.curve(np.arange(len(so_far)), so_far, "loss", 1.6)
    plot.marker(len(so_far) - 1, so_far[-1], "loss")
    return plot


@explorer(
    "Which learning rates work?",
    rate=Slider("Learning rate η", RATES, 0.1),
    step=Playhead("Step", range(STEPS + 1), STEPS, speed=15),
    scaled=Toggle("Standardize the bill length", True),
)
def rate_sweep(
    rate: float, step: int, scaled: bool, gradients: logistic.Gradients = logistic.gradients
) -> Frame:
    problem, chosen = penguin_problem(scaled), _trial(rate, scaled, gradients)
    trials, progress = _trials(scaled, gradients).reach(len(RATES) - 1)
    good = [
        trial.rate
        for trial in trials
        if trial.kind in ("converges", "overshoots") and trial.loss(step) <= problem.lowest + CLOSE
    ]
    settled = f"settled within {CLOSE} of the lowest loss by step {step}"
    if progress is not None:
        caption = f"Trying each rate: {len(trials)} of {len(RATES)} so far."
    elif len(good) > 1:
        caption = (
            f"{len(good)} rates, from {number(good[0])} to {number(good[-1])}, have {settled}."
        )
    else:
        caption = (
            f"Only rate {number(good[0])} has {settled}." if good else f"No rate has {settled}."
        )
    if any(trial.kind == "oscillates" and trial.rate < problem.limit for trial in trials):
        caption += " Some rates under the limit oscillate, on steeper ground far from the best fit."
    overview = _overview(trials, chosen, step, scaled)
    hidden = sum(trial.loss(step) > overview.y.high for trial in trials)
    return Frame(
        [overview, _detail(chosen, step, scaled)],
        f"{caption} {account(chosen.kind, rate, chosen.run, problem)}",
        readouts={
            "loss at this rate": number(chosen.loss(step), 3),
            "speed limit at the best fit": number(problem.limit),
            "rates above the first chart": str(hidden),
        },
        facts={"good": good, "kinds": {trial.rate: trial.kind for trial in trials}},
        progress=progress,
    )
