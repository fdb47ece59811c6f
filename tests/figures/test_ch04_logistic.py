"""What chapter 4's figures, prose and exercises claim."""

import math

import numpy as np
import pytest

from backprop_book import data, exercises
from backprop_book.core import logistic
from backprop_book.core.activations import sigmoid
from backprop_book.exercises.kit import Cause
from backprop_book.explorers import logistic_descent, loss_duel, rate_sweep
from backprop_book.explorers.ch04_logistic.runs import RATES, penguin_problem


def scaled_by(for_weights, for_bias):
    def wrong(*arguments):
        grad_weights, grad_bias = logistic.gradients(*arguments)
        return for_weights * grad_weights, for_bias * grad_bias

    return wrong


def with_extra_slope(weights, bias, inputs, labels):
    predictions = sigmoid(inputs @ weights + bias)
    grad_z = (predictions - labels) * predictions * (1 - predictions) / len(inputs)
    return inputs.T @ grad_z, grad_z.sum()


def test_the_worked_penguin():
    prediction = sigmoid(-0.5)
    factors = [-1 / prediction, prediction * (1 - prediction)]
    assert factors == pytest.approx([-2.649, 0.235], abs=5e-4)
    grad_weights, grad_bias = logistic.gradients(np.zeros(1), -0.5, np.array([[2]]), np.ones(1))
    assert [*grad_weights, grad_bias] == pytest.approx([-1.245, -0.6225], abs=1e-4)


def test_examples_as_columns_give_the_same_gradients():
    rng = np.random.default_rng(0)
    columns, weights = rng.normal(size=(3, 5)), rng.normal(size=(3, 1))
    labels = np.array([[0, 1, 1, 0, 1]])
    residuals = sigmoid(weights.T @ columns + 0.3) - labels
    grad_weights, grad_bias = logistic.gradients(weights[:, 0], 0.3, columns.T, labels[0])
    assert grad_weights == pytest.approx((columns @ residuals.T / 5)[:, 0])
    assert grad_bias == pytest.approx(residuals.sum() / 5)


def test_every_stop_settles_below_the_limit_and_none_above():
    for rate in RATES:
        facts = logistic_descent.frame(rate=rate).facts
        assert round(facts["limit"]) == 56
        assert (facts["behavior"] == "oscillates") == (rate > facts["limit"]), rate
        assert not facts["run"].diverged


@pytest.mark.parametrize("scaled", [True, False])
@pytest.mark.parametrize(("fraction", "grows"), [(0.98, False), (1.02, True)])
def test_the_limit_is_where_a_small_wobble_starts_to_grow(scaled, fraction, grows):
    problem = penguin_problem(scaled)
    start = [problem.best.weights[0] + 1e-6, problem.best.bias + 1e-6]
    run = logistic.train(problem.inputs, problem.labels, fraction * problem.limit, 100, start)
    moves = np.abs(np.diff(run.biases))
    assert (moves[-1] > moves[10]) == grows


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"rate": 0.02}, "crawls: after 200 steps the loss is still 0.343, where 0.115"),
        ({"rate": 2}, "converges"),
        ({"rate": 50}, "overshoots"),
        ({"rate": 0.003, "scaled": False}, "crawls"),
        ({"rate": 0.01, "scaled": False}, "oscillates"),
        ({"gradients": scaled_by(-1, -1)}, "climbs"),
        ({"gradients": scaled_by(0, 0)}, "stalls"),
        ({"gradients": scaled_by(1, 0), "rate": 20}, "stalls"),
        ({"gradients": scaled_by(219, 219)}, "oscillates"),
        ({"gradients": scaled_by(np.nan, 1)}, "diverges"),
        ({"gradients": with_extra_slope}, "crawls"),
    ],
)
def test_the_caption_names_what_the_run_does(setting, words):
    assert words in logistic_descent.frame(**setting).caption
    assert words in rate_sweep.frame(**{"rate": 2, **setting}).caption


def test_the_boundary_is_found_early():
    first, last = (logistic_descent.frame(step=step).facts["boundary"] for step in (1, 200))
    assert first == pytest.approx(last, abs=0.5)


def test_a_run_above_the_limit_passes_close_to_the_best_fit():
    losses = logistic_descent.frame(rate=90).facts["run"].losses
    assert losses[45] == pytest.approx(penguin_problem(True).lowest, abs=0.001)
    assert losses[45:].max() > losses[0]


def test_raw_bills_are_near_42_and_the_start_is_more_curved_than_the_best_fit():
    problem = penguin_problem(False)
    assert round(problem.inputs.mean()) == 42
    assert 2 / (np.mean(problem.inputs**2) / 4) < 0.01 < problem.limit
    assert round(problem.limit, 3) == 0.033


def test_the_rates_that_work():
    assert rate_sweep.frame().facts["good"] == [rate for rate in RATES if 0.7 <= rate <= 50]
    assert rate_sweep.frame(step=10).facts["good"] == [10, 15, 20]
    assert rate_sweep.frame(scaled=False).facts["good"] == []


def test_cross_entropy_recovers_sooner():
    assert loss_duel.frame().facts["arrivals"] == [15, 141]
    assert loss_duel.frame(start=-8).facts["arrivals"] == [19, None]


def test_an_extra_slope_turns_cross_entropy_into_squared_error():
    assert loss_duel.frame(gradients=with_extra_slope).facts["arrivals"] == [141, 141]


def test_the_duel_survives_a_broken_gradient():
    assert loss_duel.frame(gradients=scaled_by(-1, -1)).facts["arrivals"] == [None, 141]
    assert "blew up" in loss_duel.frame(gradients=scaled_by(1, np.nan)).caption


def test_the_cold_flights():
    temperatures, damaged = data.challenger()
    assert temperatures.min() == 53
    assert damaged[temperatures[:, 0] < 65].tolist() == [1, 1, 1, 1]


def test_other_right_answers_pass():
    def looped_gradient(weights, bias, inputs, labels):
        each = [(sigmoid(row @ weights + bias) - y) * row for row, y in zip(inputs, labels)]
        return np.mean(each, axis=0)

    def looped_loss(z, labels):
        signed = [-logit if label else logit for logit, label in zip(z, labels)]
        return sum(max(s, 0) + math.log1p(math.exp(-abs(s))) for s in signed) / len(z)

    def update(weights, bias, inputs, labels, rate):
        grad_weights, grad_bias = logistic.gradients(weights, bias, inputs, labels)
        return weights - rate * grad_weights, bias - rate * grad_bias

    assert exercises.find("weights_gradient").judge(looped_gradient).status == "correct"
    assert exercises.find("cross_entropy_from_logits").judge(looped_loss).status == "correct"
    assert exercises.find("logistic_update").judge(update).status == "correct"


def test_the_usual_slips_are_named():
    def half_fixed(weights, bias, inputs, labels, rate):
        grad_weights, grad_bias = logistic.gradients(weights, bias, inputs, labels)
        weights -= rate * grad_weights
        return weights, bias - rate * grad_bias

    def direct(z, y):
        return np.mean(np.log(1 + np.exp(z)) - y * z)

    def from_probabilities(z, y):
        return -np.mean(y * np.log(sigmoid(z)) + (1 - y) * np.log(1 - sigmoid(z)))

    loss = exercises.find("cross_entropy_from_logits")
    assert exercises.find("logistic_update").judge(half_fixed).cause == Cause.IN_PLACE
    assert loss.judge(direct).cause == loss.judge(from_probabilities).cause == Cause.OVERFLOW
    assert loss.judge(lambda z, y: direct(z, y) * len(z)).cause == Cause.MISSING_MEAN
