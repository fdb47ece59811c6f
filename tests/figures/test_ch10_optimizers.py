"""What the figures and the prose of chapter 10 claim."""

from functools import partial
from itertools import pairwise

import numpy as np
import pytest

from backprop_book import exercises
from backprop_book.core.descent import descend
from backprop_book.core.optimizers import adam, momentum, plain
from backprop_book.explorers import minibatch_noise, momentum_map, optimizer_race
from backprop_book.explorers.ch10_optimizers.convergence import BEST, shrink_factor
from backprop_book.explorers.ch10_optimizers.valley import Valley


def excess(**settings):
    return minibatch_noise.frame(**settings).facts["excess"]


def arrivals(**settings):
    return optimizer_race.frame(**settings).facts["arrivals"]


def uphill(gradient, rate, memory, beta=0.9):
    return -rate * gradient


def test_scatter_halves_when_the_batch_is_four_times_as_large():
    one, four, sixteen, whole = (
        minibatch_noise.frame(batch=batch, epoch=0).facts["scatter"] for batch in (1, 4, 16, 219)
    )
    assert [one / four, four / sixteen] == pytest.approx([2, 2], rel=0.15)
    assert whole == pytest.approx(0, abs=1e-12)


def test_one_epoch_of_small_batches_beats_forty_smooth_full_steps():
    full = excess(batch=219)
    assert (np.diff(full) < 0).all()
    assert 0 < excess(batch=4)[1] < full[40]


def test_noise_sets_a_floor_and_decay_lowers_it():
    single, steady, decaying = excess(batch=1), excess(), excess(decay=True)
    assert single[-10:].mean() > 5 * steady[-10:].mean() > 50 * decaying[-10:].mean()
    assert steady[-10:].mean() > steady[11:21].mean() / 2
    assert decaying[:4] == pytest.approx(steady[:4], rel=0.2)


def test_the_drawn_steps_join_up_from_epoch_to_epoch():
    laps = minibatch_noise.frame(epoch=3).facts["laps"]
    assert [len(lap.points) - 1 for lap in laps] == [0, 55, 55, 55]
    for before, after in pairwise(laps):
        assert after.points[0] == pytest.approx(before.points[-1])


def test_gohs_two_rates_measured_from_real_runs():
    def shrinkage(rate, optimizer):
        path = descend(Valley().gradient, [1, 1], rate, 3000, optimizer).path
        return np.abs(path[3000]).max() / np.abs(path[2000]).max()

    rate, beta = BEST
    # At the best setting the two roots coincide, and the distance goes as t × factor^t.
    with_momentum = shrinkage(rate, partial(momentum, beta=beta)) / (3000 / 2000)
    assert shrinkage(2 / 101, plain) ** 0.001 == pytest.approx(0.980198, abs=5e-7)
    assert with_momentum**0.001 == pytest.approx(0.818182, abs=5e-7)


def test_no_setting_beats_those_two():
    rates, betas = np.meshgrid(np.linspace(0.001, 0.042, 300), np.linspace(0, 0.99, 300))
    factors = shrink_factor(rates, betas)
    assert 0.980198 <= factors[0].min() < 0.981
    assert 0.818181 <= factors.min() < 0.825


@pytest.mark.parametrize("beta", [0, 0.3, 0.67, 0.8, 0.95])
@pytest.mark.parametrize("rate", [0.002, 0.015, 0.0198])
def test_the_map_predicts_the_run(beta, rate):
    facts = momentum_map.frame(beta=beta, rate=rate).facts
    assert facts["measured"] == pytest.approx(facts["predicted"], abs=0.01)


@pytest.mark.parametrize(("beta", "limit"), [(0, 0.02), (0.5, 0.03), (0.9, 0.038)])
def test_divergence_begins_at_the_red_line(beta, limit):
    below, on, above = (momentum_map.frame(beta=beta, rate=limit + d) for d in (-1e-3, 0, 1e-3))
    assert below.facts["measured"] < 1 < above.facts["measured"]
    assert "exactly on the speed limit" in on.caption
    assert "past the speed limit" in above.caption


def test_the_tour_of_the_map():
    assert momentum_map.frame(beta=0, rate=0.033).facts["run"].diverged
    fastest = momentum_map.frame(beta=0.67, rate=0.033).facts
    assert fastest["measured"] == pytest.approx(9 / 11, abs=0.005)
    assert np.abs(fastest["run"].path[:, 1]).max() > 3
    assert (momentum_map.frame(beta=0.95).facts["run"].path.min(axis=0) < -0.3).all()
    assert shrink_factor(np.linspace(0.001, 0.038, 38), 0.95) == pytest.approx(0.95**0.5)


def test_an_averaging_momentum_acts_like_a_lower_rate():
    def averaging(gradient, rate, memory, beta=0.9):
        return momentum((1 - beta) * gradient, rate, memory, beta)

    facts = momentum_map.frame(momentum=averaging).facts
    assert facts["measured"] == pytest.approx(shrink_factor(0.7 * 0.015, 0.3))
    assert facts["measured"] > facts["predicted"] + 0.005


def test_broken_optimizers_show_in_both_figures():
    assert "diverged" in momentum_map.frame(momentum=uphill).caption
    assert momentum_map.frame(momentum=lambda g, *_, beta: 0 * g).facts["measured"] == 1
    for argument, name in [("momentum", "momentum"), ("rmsprop", "RMSProp"), ("adam", "Adam")]:
        assert optimizer_race.frame(**{argument: uphill}).facts["diverged"] == [name]


def test_finishing_steps():
    aligned, diagonal = arrivals(), arrivals(angle=45)
    assert [aligned[name] for name in ("Adam", "momentum", "plain")] == [62, 72, 176]
    assert (diagonal["Adam"], arrivals(angle=90)["Adam"]) == (167, 62)
    assert abs(arrivals(angle=45, adaptive_rate=0.3)["Adam"] - diagonal["momentum"]) <= 1
    assert "goes to Adam" in optimizer_race.frame().caption
    assert "goes to momentum" in optimizer_race.frame(angle=45).caption
    assert optimizer_race.frame(rate=0.025).facts["diverged"] == ["plain"]


@pytest.mark.parametrize("angle", [20, 45, 75])
def test_turning_the_valley_does_not_affect_plain_descent_or_momentum(angle):
    before, after = (optimizer_race.frame(angle=a).facts["losses"] for a in (0, angle))
    for name in ("plain", "momentum"):
        assert after[name] == pytest.approx(before[name])


def test_rmsprop_dives_first_and_spikes_late():
    losses = optimizer_race.frame().facts["losses"]
    assert min(losses, key=lambda name: losses[name][20]) == "RMSProp"
    assert losses["RMSProp"][50:150].max() < 1e-8
    assert losses["RMSProp"][150:].max() > 1


def test_adam_hides_a_constant_factor():
    right = descend(Valley().gradient, [1, 1], 0.1, 30, adam).path
    wrong = descend(lambda point: 50 * Valley().gradient(point), [1, 1], 0.1, 30, adam).path
    assert wrong == pytest.approx(right, abs=1e-6)


def test_the_hand_worked_momentum_steps():
    run = descend(lambda point: point, [2], 0.5, 3, partial(momentum, beta=0.5))
    assert run.path[:, 0].tolist() == [2, 1, 0, exercises.find("momentum_by_hand").answer]


def test_exercises_accept_other_correct_forms():
    def combined(gradients, sizes):
        return np.repeat(gradients, sizes, axis=0).mean(axis=0)

    def with_the_library(point, examples, rate, beta, epochs):
        memory = {}
        for example in list(examples) * epochs:
            point = point - momentum(point - example, rate, memory, beta)
        return point

    def without_velocity(point, curvatures, rate, beta):
        before = point
        for _ in range(5):
            ahead = point + beta * (point - before)
            before, point = point, ahead - rate * curvatures * ahead
        return point

    assert exercises.find("combine_batch_gradients").judge(combined).status == "correct"
    assert exercises.find("momentum_over_epochs").judge(with_the_library).status == "correct"
    assert exercises.find("nesterov_five_steps").judge(without_velocity).status == "correct"


def test_the_race_names_those_who_crossed_first_and_did_not_stay():
    assert "came back out: momentum, RMSProp." in optimizer_race.frame().caption
    assert "came back out" not in optimizer_race.frame(adaptive_rate=1).caption
